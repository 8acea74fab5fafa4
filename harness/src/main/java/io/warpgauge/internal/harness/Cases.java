package io.warpgauge.internal.harness;

import io.warpgauge.internal.gate.BaselineFolder;
import io.warpgauge.internal.io.WholeFiles;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells one case of a parameterised test from its siblings by what it is given, so that adding another moves no baseline. */
public final class Cases {
    private static final int LONGEST_LABEL = 40;

    private Cases() {}

    /** Returns the arguments as text, unless one of them has no text that is the same in every run. */
    public static Optional<String> describe(List<? extends @Nullable Object> arguments) {
        List<String> texts = new ArrayList<>();
        for (Object argument : arguments) {
            Optional<String> text = describeOne(argument);
            if (text.isEmpty()) {
                return text;
            }
            texts.add(text.get());
        }
        return Optional.of(String.join(", ", texts));
    }

    private static Optional<String> describeOne(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return Optional.of(constant.name());
        }
        if (value instanceof List<?> list) {
            return describe(list).map(text -> "[" + text + "]");
        }
        if (value != null && value.getClass().isArray()) {
            return describeOne(Arrays.asList(IntStream.range(0, Array.getLength(value))
                    .mapToObj(index -> Array.get(value, index))
                    .toArray()));
        }
        return value == null
                        || value instanceof Number
                        || value instanceof CharSequence
                        || value instanceof Boolean
                        || value instanceof Character
                        || value instanceof Class<?>
                ? Optional.of(String.valueOf(value))
                : Optional.empty();
    }

    /** Returns a name that the framework shows, without its position or anything else that differs between runs. */
    public static String describeByName(String shown) {
        return BaselineFolder.withoutPosition(shown);
    }

    static String keyOf(TestName method, String description) {
        return WholeFiles.safeName(
                method.stem() + "-" + description.substring(0, Math.min(description.length(), LONGEST_LABEL)),
                method.identity() + "\n" + description);
    }
}
