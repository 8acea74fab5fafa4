package io.warpgauge.internal.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallersTest {
    private final Profiles profile = Profiles.window(1000);
    private long calls;

    private void leak(long bytes, String... frames) {
        long call = ++calls;
        CallStack stack = Arrays.stream(frames).<CallStack>reduce(null, CallStack::new, (one, other) -> other);
        profile.add(
                        RowKind.ALLOCATION,
                        row -> row.set(Column.START, call)
                                .set(Column.ADDRESS, call << 24)
                                .set(Column.BYTES, bytes)
                                .set(Column.CORRELATION, call))
                .add(
                        RowKind.CALL_SITE,
                        row -> row.set(Column.CORRELATION, call)
                                .name(stack.frame())
                                .stack(stack));
    }

    private List<String> leaks() {
        return new Callers(profile.build().data()).leaks();
    }

    @Test
    void aLineThatLeaksALittleFromManyStacksComesFirst() {
        for (int i = 0; i < 10; i++) {
            leak(100, "Caller" + i + ".run", "acme.reflect.Buf.of");
        }
        List.of("a", "b", "c", "d").forEach(name -> leak(200, name));
        assertThat(leaks())
                .startsWith(
                        "1,000 bytes in 10 allocations from one line. The largest of its 10 stacks is:",
                        "  at acme.reflect.Buf.of",
                        "  at Caller0.run")
                .endsWith("and 400 bytes from 2 more lines");
    }

    @Test
    void aPoolsOwnMemoryIsNoLeak() {
        leak(1 << 22, "Pool.grow");
        leak(400, "App.run");
        profile.add(
                RowKind.POOL,
                row -> row.set(Column.START, 500)
                        .name("pool")
                        .set(Column.ALLOCATED_CHANGE, 0)
                        .set(Column.RESERVED_CHANGE, 1 << 22));
        assertThat(leaks()).containsExactly("400 bytes in 1 allocation from:", "  at App.run");
    }
}
