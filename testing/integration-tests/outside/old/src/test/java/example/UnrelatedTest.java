package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

class UnrelatedTest {
    @Test
    void hasNothingToDoWithWarpgauge(TestInfo info) {
        assertEquals(UnrelatedTest.class, info.getTestClass().get());
    }
}
