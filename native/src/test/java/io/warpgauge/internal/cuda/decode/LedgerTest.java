package io.warpgauge.internal.cuda.decode;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Ledger ledger = new Ledger();

    @Test
    void aRecordMayComeBeforeItsCallOrAnEdgeAfterIt() {
        ledger.recorded(1);
        ledger.called(new int[] {1, 2});
        ledger.makeDue();
        ledger.called(new int[] {3});
        ledger.recorded(2);
        assertThat(ledger.takeShortfall()).isZero();

        ledger.makeDue();
        assertThat(ledger.takeShortfall()).as("3 is now due").isEqualTo(1);
        ledger.makeDue();
        assertThat(ledger.takeShortfall()).as("and is charged once").isZero();
    }

    @Test
    void otherRecordsDoNotStandInForALostOne() {
        ledger.called(new int[] {10});
        ledger.makeDue();
        ledger.recorded(11);
        ledger.recorded(10 + (1 << 16));

        assertThat(ledger.takeShortfall()).isEqualTo(1);
    }

    @Test
    void anIdIsNewAgainOnceTheNumbersHaveWrappedRound() {
        for (long id = 5; id < 1L << 32; id += 1 << 23) {
            ledger.recorded(id);
            ledger.called(new int[] {(int) id});
        }
        ledger.called(new int[] {5});
        ledger.makeDue();

        assertThat(ledger.takeShortfall()).isEqualTo(1);
    }
}
