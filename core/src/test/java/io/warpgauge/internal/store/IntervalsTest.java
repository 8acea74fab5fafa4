package io.warpgauge.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntervalsTest {
    @Test
    void agreesWithSetsOfInstants() {
        Random random = new Random(7);
        for (int round = 0; round < 2000; round++) {
            BitSet left = new BitSet();
            BitSet right = new BitSet();
            Intervals a = random(random, left);
            Intervals b = random(random, right);

            assertThat(a.totalNanos()).isEqualTo(left.cardinality());
            assertThat(instants(a.plus(b))).isEqualTo(combined(left, right, BitSet::or));
            assertThat(instants(a.minus(b))).isEqualTo(combined(left, right, BitSet::andNot));
            assertThat(instants(a.within(b))).isEqualTo(combined(left, right, BitSet::and));
            assertThat(left.stream()).allMatch(a::contains);
        }
    }

    private static Intervals random(Random random, BitSet instants) {
        Intervals.Builder builder = new Intervals.Builder();
        for (int i = random.nextInt(12); i > 0; i--) {
            int start = random.nextInt(60);
            int end = start + random.nextInt(9);
            builder.add(start, end);
            instants.set(start, end);
        }
        return builder.build();
    }

    private static BitSet instants(Intervals intervals) {
        BitSet instants = new BitSet();
        IntStream.range(0, intervals.size())
                .forEach(i -> instants.set((int) intervals.start(i), (int) intervals.end(i)));
        return instants;
    }

    private static BitSet combined(BitSet left, BitSet right, BiConsumer<BitSet, BitSet> operation) {
        BitSet result = (BitSet) left.clone();
        operation.accept(result, right);
        return result;
    }
}
