package io.warpgauge.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;

/** Numbers as people read them, whatever the default locale. */
public final class Units {
    private Units() {}

    public static String nanos(double nanos) {
        if (nanos < 1e3) {
            return decimal(nanos) + " ns";
        }
        if (nanos < 1e6) {
            return decimal(nanos / 1e3) + " us";
        }
        return nanos < 1e9 ? decimal(nanos / 1e6) + " ms" : decimal(nanos / 1e9) + " s";
    }

    public static String time(Duration duration) {
        return nanos((double) duration.toNanos());
    }

    public static String count(long count) {
        return count > -1000 && count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }

    /** Returns, for example, "1 copy" or "2 copies". */
    public static String count(long count, String one, String many) {
        return count(count) + " " + (count == 1 ? one : many);
    }

    public static String bytes(long bytes) {
        return count(bytes, "byte", "bytes");
    }

    public static String mebibytes(long bytes) {
        return (bytes >= 100L << 20 ? count(bytes >> 20) : decimal(bytes / (double) (1 << 20))) + " MiB";
    }

    /** Returns a share of 100 as a whole number or, near either end, to one place. */
    public static String share(double percent) {
        return decimal(percent >= 10 && percent < 99 ? (double) Math.round(percent) : Math.round(percent * 10) / 10.0);
    }

    /** Returns a change, such as "+5.2%". */
    public static String signed(double percent) {
        return (percent >= 0.05 ? "+" : "") + decimal(Math.round(percent * 10) / 10.0) + "%";
    }

    /** Returns a count in full, or a mean to four digits. */
    public static String amount(double value) {
        return value == Math.rint(value) || value >= 1000 ? count(Math.round(value)) : decimal(value);
    }

    public static String percent(double percent) {
        return decimal(percent) + "%";
    }

    public static String rate(double bytesPerSecond) {
        return decimal(bytesPerSecond / 1e9) + " GB/s";
    }

    /** Returns four significant digits, with no exponent and no trailing zeros. */
    public static String decimal(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Returns "host to device" for {@code HOST_TO_DEVICE}. */
    public static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
