package io.warpgauge.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fuzzer's properties on seeded changes to valid inputs. {@code -Dmutations=N} tries more. */
@Tag("slow")
class MutationTest {
    private static final Pattern VALUE = Pattern.compile("-?\\d+(\\.\\d+)?|\"[^\"]*\":?|null|true|false");
    private static final List<String> AWKWARD = List.of(
            "0",
            "1",
            "-1",
            "0.5",
            "1e308",
            "1e-320",
            "2147483647",
            "2147483648",
            "4611686018427387904",
            "9223372036854775",
            "-9223372036854775",
            "9223372036854775807",
            "-9223372036854775807",
            "-9223372036854775808",
            "99999999999999999999",
            "null",
            "true",
            "\"\"",
            "\"a\\nb\"",
            "\"(\"",
            "[]",
            "{}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Target.class)
    void anyChangeIsRefusedInOneLineOrWorks(Target target) throws IOException {
        byte[] valid = target.seed(folder.resolve("seed"));
        assertThat(target.accepts(valid, folder)).isTrue();

        int mutations = Integer.getInteger("mutations", 500);
        int accepted = 0;
        Map<String, String> failures = new TreeMap<>();
        for (int seed = 0; seed < mutations; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            byte[] changed = valid;
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                changed = target == Target.DECODER || target == Target.NSYS || random.nextInt(5) == 0
                        ? changeBytes(changed, random)
                        : changeValue(changed, random);
            }
            try {
                accepted += target.accepts(changed, folder) ? 1 : 0;
            } catch (IOException | RuntimeException | AssertionError e) {
                List<StackTraceElement> frames = Arrays.stream(e.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.warpgauge"))
                        .limit(3)
                        .toList();
                failures.putIfAbsent(frames.toString(), "seed " + seed + ": " + e);
            }
        }

        assertThat(failures).isEmpty();
        assertThat(accepted).as("changes that got past the reader").isGreaterThan(mutations / 20);
    }

    private static byte[] changeBytes(byte[] input, SplittableRandom random) {
        byte[] changed =
                Arrays.copyOf(input, random.nextInt(10) == 0 ? 1 + random.nextInt(input.length) : input.length);
        int from = random.nextInt(changed.length);
        // Much of a binary file is padding.
        while (changed[from] == 0 && from + 1 < changed.length) {
            from++;
        }
        Arrays.fill(changed, from, Math.min(changed.length, from + (1 << random.nextInt(4))), (byte)
                (random.nextBoolean() ? -1 : random.nextInt()));
        return changed;
    }

    private static byte[] changeValue(byte[] input, SplittableRandom random) {
        String text = new String(input, ISO_8859_1);
        List<MatchResult> values = VALUE.matcher(text)
                .results()
                .filter(found -> !found.group().endsWith(":"))
                .toList();
        if (values.isEmpty()) {
            return input;
        }
        MatchResult value = values.get(random.nextInt(values.size()));
        return (text.substring(0, value.start())
                        + AWKWARD.get(random.nextInt(AWKWARD.size()))
                        + text.substring(value.end()))
                .getBytes(ISO_8859_1);
    }
}
