package io.warpgauge.internal.settings;

import io.warpgauge.internal.text.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The values that a setting or an option takes.
 *
 * @param hint how a usage line shows them, as in "int"
 * @param expected how an error describes them, as in "a whole number from 1 to 9"
 * @param parser gives nothing for a malformed text
 */
public record ValueType<T>(String hint, String expected, Function<String, Optional<T>> parser) {
    public static final ValueType<Boolean> FLAG = choice(List.of(true, false), String::valueOf);

    public static final ValueType<Path> PATH = new ValueType<>(
            "path",
            "a path",
            text -> text.isEmpty() || text.indexOf('\0') >= 0 ? Optional.empty() : Optional.of(Path.of(text)));

    public static final ValueType<Double> DECIMAL = new ValueType<>(
            "number",
            "a number that is 0 or more",
            text -> text.matches("(\\d{1,20}(\\.\\d{0,30})?|\\.\\d{1,30})([eE]-?\\d{1,3})?")
                    ? Optional.of(Double.valueOf(text))
                    : Optional.empty());

    static final ValueType<String> TEXT = new ValueType<>("text", "any text", Optional::of);

    static final ValueType<List<String>> JAVA_NAMES = new ValueType<>(
            "name,...",
            "names of packages or classes, with commas between",
            text -> text.matches("[\\w.$, ]+")
                    ? Optional.of(Arrays.stream(text.split("[, ]", -1))
                            .filter(name -> !name.isEmpty())
                            .toList())
                    : Optional.empty());

    private static final int LARGEST = 1_000_000;

    static final ValueType<Duration> SECONDS = number(1).map(seconds -> Duration.ofSeconds(seconds));

    public static ValueType<Integer> number(int smallest) {
        return number(smallest, LARGEST);
    }

    public static ValueType<Integer> number(int smallest, int largest) {
        return new ValueType<>(
                "int",
                "a whole number from " + smallest + " to " + largest,
                text -> text.matches("\\d{1,9}")
                        ? Optional.of(Integer.parseInt(text)).filter(value -> value >= smallest && value <= largest)
                        : Optional.empty());
    }

    /** One of some constants, by its name in any case. */
    public static <E extends Enum<E>> ValueType<E> oneOf(List<E> constants) {
        return choice(constants, Units::words);
    }

    /** One of some values, by the name that each is given, in any case. */
    public static <T> ValueType<T> choice(List<T> values, Function<T, String> naming) {
        List<String> names = values.stream().map(naming).toList();
        return new ValueType<>(
                String.join("|", names),
                String.join(" or ", names),
                text -> values.stream()
                        .filter(value -> naming.apply(value).equalsIgnoreCase(text))
                        .findFirst());
    }

    public <R> ValueType<R> map(Function<T, R> mapper) {
        return new ValueType<>(hint, expected, text -> parser.apply(text).map(mapper));
    }

    /**
     * Reads a value.
     *
     * @param subject what was given it, as in "The setting WARPGAUGE_DETAIL"
     * @throws IllegalArgumentException if it is malformed
     */
    public T parse(String subject, String text) {
        return parser.apply(text.strip())
                .orElseThrow(() ->
                        new IllegalArgumentException(subject + " must be " + expected + ", but is \"" + text + "\""));
    }
}
