package io.warpgauge.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Profiles;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TextReportTest {
    @Test
    void showsDevicesCountsKernelsAndCopiesInAnyLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(TextReport.of(
                            Profiles.example()
                                    .kernel("tiny", 0, 1500)
                                    .unfinishedKernel("cut")
                                    .build(),
                            2))
                    .isEqualTo("""
                    GPU profile of made up
                      device 0 (Made-up GPU): busy 6 ms of 10 ms, idle 40%
                      5 launches, 1 copy, 1 synchronisation, 1 allocation, 256 bytes not freed
                      Kernel  Launches   Total     Min  Median     Max  Occupancy
                      saxpy          3    6 ms    1 ms    2 ms    3 ms        75%
                      tiny           1  1.5 us  1.5 us  1.5 us  1.5 us        75%
                      and 1 more kernel
                      Copies          Count  Bytes  Time  Bandwidth
                      host to device      1  1,000  1 us     1 GB/s
                      Warning: 1 record is unfinished, with no duration""");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aRangesNameCannotSteerTheTerminal() {
        assertThat(TextReport.of(
                        Profiles.example().range("a\u001b[2J\nb", 1, 0, 5).build(), 5))
                .contains("a [2J b");
    }
}
