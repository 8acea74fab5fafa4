package io.warpgauge.internal.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import org.junit.jupiter.api.Test;

class OwnersTest {
    @Test
    void aThreadsOwnRangeIsInnermostThoughAnotherThreadOpenedOneLater() {
        Owners owners = new Owners(Profiles.window(1000)
                .add(RowKind.RANGE, row -> row.span(0, 900).name("encode").set(Column.OPENED_BY, 1))
                .add(RowKind.RANGE, row -> row.span(10, 800).name("decode").set(Column.OPENED_BY, 2))
                .add(
                        RowKind.API_CALL,
                        row -> row.span(20, 30)
                                .name("launch")
                                .set(Column.THREAD, 1)
                                .set(Column.CORRELATION, 7))
                .add(
                        RowKind.API_CALL,
                        row -> row.span(20, 30)
                                .name("launch")
                                .set(Column.THREAD, 2)
                                .set(Column.CORRELATION, 8))
                .build()
                .data());

        assertThat(owners.of(7).frames()).containsExactly("encode", "decode");
        assertThat(owners.of(8).frames()).containsExactly("decode", "encode");
    }
}
