package io.warpgauge.internal.ncu;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Numbers as the exporter's locale prints them. One like 1.234 is ambiguous alone, so it is read as a whole number, and corrected once the
 * file has shown which mark is its decimal one.
 */
final class Numbers {
    private static final int MOST_DIGITS = 40;
    private static final double[] POWERS = IntStream.rangeClosed(0, MOST_DIGITS)
            .mapToDouble(power -> Math.pow(10, power))
            .toArray();
    private static final Pattern EXPONENT = Pattern.compile("\\d[\\d.,]*[eE][+-]?\\d{1,3}");

    private char decimalMark;
    /** The one mark of the number that was read last, if that was ambiguous. */
    char ambiguousMark;

    boolean isSettled() {
        return decimalMark != 0;
    }

    boolean mayBeFraction() {
        return ambiguousMark != 0 && (!isSettled() || isDecimal(ambiguousMark));
    }

    boolean isDecimal(char mark) {
        return mark == decimalMark;
    }

    /**
     * Returns NaN for what is no number, as after a failed collection.
     *
     * @param isLocal false for a column that is printed alike in every locale, and so says nothing of the file's
     */
    double parse(String text, boolean isLocal) {
        ambiguousMark = 0;
        double digits = 0;
        int count = 0;
        int sinceMark = 0;
        int marks = 0;
        char mark = 0;
        boolean mixed = false;
        boolean negative = text.startsWith("-");
        // A metric with instances has their number after it, in brackets.
        for (int i = negative ? 1 : 0; i < text.length() && text.charAt(i) != '('; i++) {
            char next = text.charAt(i);
            if (next >= '0' && next <= '9') {
                digits = 10 * digits + (next - '0');
                count++;
                sinceMark++;
            } else if (next == '.' || next == ',') {
                mixed |= marks++ > 0 && next != mark;
                mark = next;
                sinceMark = 0;
            } else if (!Character.isSpaceChar(next) && next != '\'' && next != '\u2019' && next != '\ufffd') {
                return count > 0 && EXPONENT.matcher(text).matches() && marks < 2
                        ? Double.parseDouble(text.replace(',', '.'))
                        : Double.NaN;
            }
        }
        if (count == 0 || count > MOST_DIGITS) {
            return Double.NaN;
        }
        double whole = negative ? -digits : digits;
        if (marks == 0 || (marks > 1 && !mixed)) {
            return whole;
        }
        if (!mixed && sinceMark == 3 && count <= 6 && text.charAt(negative ? 1 : 0) != '0') {
            ambiguousMark = mark;
            return whole;
        }
        decimalMark = isLocal && decimalMark == 0 ? mark : decimalMark;
        return whole / POWERS[sinceMark];
    }
}
