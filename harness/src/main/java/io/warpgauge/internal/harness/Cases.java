package io.warpgauge.internal.harness;

import io.warpgauge.internal.gate.BaselineFolder;
import io.warpgauge.internal.gate.CaseKeys;
import io.warpgauge.internal.io.WholeFiles;
import java.lang.reflect.Array;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells one case of a parameterised test from its siblings by what it is given, so that adding another moves no baseline. */
public final class Cases {
    private static final int LONGEST_LABEL = 40;

    private static final int MOST_PLAIN_ELEMENTS = 16;

    private Cases() {}

    /**
     * What a case is given, as text that is the same in every run.
     *
     * @param earlier what earlier releases made of it
     * @param isWhole false if an address had to be left out, so that siblings may well be described alike
     */
    public record Description(String text, String earlier, boolean isWhole) {
        /** Describes a case by a name that the framework shows, without its position. */
        public static Description ofName(String shown) {
            String text = BaselineFolder.withoutPosition(shown);
            return new Description(text, text, withoutAddresses(shown).equals(shown));
        }

        /** Describes a case by its arguments if they are plain values, and else by its name. */
        public static Description of(List<? extends @Nullable Object> arguments, String shown) {
            Description named = ofName(shown);
            boolean wentByName = arguments.stream()
                    .anyMatch(each -> each instanceof Set<?> || each instanceof Map<?, ?> || each instanceof Record);
            return describe(arguments)
                    .filter(text -> !text.isEmpty())
                    .map(text -> new Description(
                            arguments.stream().anyMatch(each -> isNamedData(each, shown))
                                    ? named.text + " "
                                            + describe(arguments.stream()
                                                            .filter(each -> !isNamedData(each, shown))
                                                            .toList())
                                                    .orElseThrow()
                                    : text,
                            wentByName ? named.text : text,
                            true))
                    .orElse(named);
        }

        /** A long array that has been given a name is test data, which may well be random. */
        private static boolean isNamedData(@Nullable Object argument, String shown) {
            return argument != null
                    && argument.getClass().isArray()
                    && Array.getLength(argument) > MOST_PLAIN_ELEMENTS
                    && !shown.contains("[" + Array.get(argument, 0) + ", ")
                    && shown.chars().anyMatch(Character::isLetter);
        }

        /** Returns the description of a case within this one. */
        public Description then(Description inner) {
            return new Description(text + " " + inner.text, earlier + " " + inner.earlier, isWhole && inner.isWhole);
        }
    }

    /** Returns the arguments as text, unless one of them has no text that is the same in every run. */
    public static Optional<String> describe(Collection<? extends @Nullable Object> arguments) {
        return each(arguments).map(texts -> String.join(", ", texts));
    }

    private static Optional<List<String>> each(Collection<? extends @Nullable Object> values) {
        List<Optional<String>> texts = values.stream().map(Cases::describeOne).toList();
        return texts.stream().allMatch(Optional::isPresent)
                ? Optional.of(texts.stream().map(Optional::orElseThrow).toList())
                : Optional.empty();
    }

    private static Optional<String> describeOne(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return Optional.of(constant.name());
        }
        if (value instanceof Record) {
            return componentsOf(value)
                    .flatMap(Cases::describe)
                    .map(text -> value.getClass().getSimpleName() + "[" + text + "]");
        }
        if (value instanceof List<?> list) {
            return describe(list).map(text -> "[" + text + "]");
        }
        // Some sets and maps are in another order in each JVM.
        if (value instanceof Set<?> set) {
            return each(set).map(texts -> texts.stream().sorted().toList().toString());
        }
        if (value instanceof Map<?, ?> map) {
            return describeOne(map.entrySet().stream()
                    .map(entry -> Arrays.<@Nullable Object>asList(entry.getKey(), entry.getValue()))
                    .collect(Collectors.toSet()));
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

    private static Optional<List<@Nullable Object>> componentsOf(Object record) {
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                values.add(accessor.invoke(record));
            }
            return Optional.of(values);
        } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
            return Optional.empty();
        }
    }

    /** Returns a name without what differs in it from one JVM to the next. */
    public static String withoutAddresses(String shown) {
        return BaselineFolder.withoutAddresses(shown);
    }

    /**
     * Returns the keys of a case whose own name goes by its position.
     *
     * @param method the name that the test would have if it weren't parameterised
     */
    static CaseKeys keysOf(TestName name, TestName method, Description description) {
        String described = keyOf(method, description.text);
        List<CaseKeys.Earlier> earlier = new ArrayList<>(List.of(new CaseKeys.Earlier(name.key(), false)));
        if (!description.isWhole || !description.earlier.equals(description.text)) {
            earlier.add(new CaseKeys.Earlier(keyOf(method, description.earlier), !description.isWhole));
        }
        return new CaseKeys(
                described,
                keyOf(name, description.text),
                !description.isWhole,
                earlier,
                WholeFiles.safeStem(method.stem()));
    }

    private static String keyOf(TestName test, String description) {
        return WholeFiles.safeName(
                test.stem() + "-" + description.substring(0, Math.min(description.length(), LONGEST_LABEL)),
                test.identity() + "\n" + description);
    }
}
