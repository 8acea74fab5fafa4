package io.warpgauge.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumberColumnTest {
    private static final long[] AWKWARD = {
        Row.ABSENT, 0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE + 1L, Long.MAX_VALUE
    };

    @Test
    void givesBackWhatItWasGivenWhereverTheWidthChanges() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            long[] values = new long[random.nextInt(13_000)];
            int run = 1 << random.nextInt(13);
            long value = AWKWARD[random.nextInt(AWKWARD.length)];
            NumberColumn column = new NumberColumn();
            for (int i = 0; i < values.length; i++) {
                if (random.nextInt(run) == 0) {
                    value = random.nextInt(1 + seed) == 0 ? AWKWARD[random.nextInt(AWKWARD.length)] : random.nextInt(3);
                }
                values[i] = value;
            }
            for (int from = 0; from < values.length; ) {
                int to = Math.min(values.length, from + 1 + random.nextInt(5000));
                column.addAll(from, Arrays.copyOfRange(values, from, to));
                from = to;
                for (; from < values.length && random.nextInt(100) > 0; from++) {
                    column.add(from, values[from]);
                }
            }
            assertThat(IntStream.range(0, values.length).mapToLong(column::get).toArray())
                    .as("seed %d", seed)
                    .isEqualTo(values);
        }
    }
}
