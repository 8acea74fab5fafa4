package example;

import io.warpgauge.junit.GpuBaseline;
import org.junit.jupiter.api.Test;

/** Does more than its baseline in its first few attempts. Surefire runs it only when it is named. */
class RerunCase {
    private static int attempts;

    @Test
    @GpuBaseline
    void launches() {
        new Mine().launch(attempts++ < Integer.getInteger("badAttempts", 0) ? 8 : 5);
    }
}
