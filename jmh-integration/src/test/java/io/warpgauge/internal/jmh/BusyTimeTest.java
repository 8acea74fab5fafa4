package io.warpgauge.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BusyTimeTest {
    @Test
    void theTrueUnionLiesWithinWhatItReports() {
        Random random = new Random(3);
        for (int disorder : new int[] {10, 100_000}) {
            BusyTime busy = new BusyTime(64);
            BitSet instants = new BitSet();
            for (int i = 0; i < 10_000; i++) {
                int start = 20 * i + random.nextInt(disorder);
                int end = start + random.nextInt(25);
                busy.add(start, end);
                instants.set(start, end);
            }

            assertThat((long) instants.cardinality()).isBetween(busy.nanos(), busy.nanos() + busy.uncertainNanos());
            assertThat(busy.uncertainNanos() == 0)
                    .as("exact where records are nearly in order")
                    .isEqualTo(disorder == 10);
        }
    }
}
