package io.warpgauge.analysis;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.replay.Message;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceBuilder;
import io.warpgauge.testing.Profiles;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LateSendersTest {
    private static Profiles rank(String kernel, long... startsAndEnds) {
        Profiles profile = Profiles.window(100 * MS);
        for (int i = 0; i < startsAndEnds.length; i += 2) {
            profile.kernel(kernel, startsAndEnds[i], startsAndEnds[i + 1]);
        }
        return profile;
    }

    private static LateSenders of(Profiles... ranks) {
        return LateSenders.of(Trace.of(Arrays.stream(ranks).map(Profiles::build).toList()));
    }

    @Test
    void messagesAreMatchedByTagAndInOrder() {
        TraceBuilder builder = Trace.builder();
        builder.thread(0, 0)
                .send(0, Message.of(1, 2, "c", 1))
                .send(50, Message.of(1, 1, "c", 1))
                .send(70, Message.of(1, 1, "c", 1));
        builder.thread(1, 0)
                .receive(10, 55, Message.of(0, 1, "c", 1))
                .receive(56, 57, Message.of(0, 2, "c", 1))
                .receive(60, 75, Message.of(0, 1, "c", 1))
                .receive(80, 90, Message.of(0, 1, "other", 1));
        LateSenders late = LateSenders.of(builder.build());

        assertThat(late.lateSends()).extracting(Meeting::waitNanos).containsExactly(Map.of(1, 40L), Map.of(1, 10L));
        assertThat(late.warnings()).containsExactly("1 receive has no matching send");
    }

    @Test
    void collectivesAreMatchedWithinTheirGroups() {
        Profiles[] ranks = Stream.generate(() -> Profiles.window(100)).limit(3).toArray(Profiles[]::new);
        long[][] rankGroupStart = {{0, 5, 0}, {1, 5, 10}, {1, 6, 20}, {2, 6, 3}};
        Arrays.stream(rankGroupStart)
                .forEach(each -> ranks[(int) each[0]].add(
                        RowKind.KERNEL,
                        row -> row.name("ncclDevKernel_AllReduce")
                                .set(Column.PROCESS_GROUP, each[1])
                                .span(each[2], 30)));

        assertThat(of(ranks).collectives())
                .extracting(Meeting::waitNanos)
                .containsExactly(Map.of(0, 10L), Map.of(2, 17L));
    }

    @Test
    void matchingStopsAtTheFirstDoubt() {
        String reduce = "ncclKernel_AllReduce";

        assertThat(of(rank(reduce, 0, 9, 10, 20), rank(reduce, 5, 9)).warnings())
                .containsExactly("1 of 2 collectives could not be matched across ranks, as some ranks recorded fewer");
        assertThat(of(rank(reduce, 0, 9), rank("ncclKernel_Broadcast", 5, 9))
                        .totalWait()
                        .isPresent())
                .isFalse();
        assertThat(of(rank(reduce, 0, 9), rank(reduce, 50 * MS, 51 * MS)).warnings())
                .singleElement()
                .asString()
                .contains("different steps");
    }
}
