package io.warpgauge.opencl;

import static io.warpgauge.opencl.Setup.Driver.POCL_3;
import static io.warpgauge.opencl.Setup.Driver.POCL_7;
import static io.warpgauge.opencl.Setup.Driver.RUSTICL;
import static io.warpgauge.opencl.Setup.Loader.OCL_ICD;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What can't be seen or timed is never passed off as whole, and nothing hangs or crashes. */
class HardshipsTest {
    private static final String WHOLE = "launches 1, complete true, time known";

    private static Command hardship(Setup setup, String name) throws IOException {
        return setup.java(Hardships.class.getName(), name);
    }

    private static String outputOf(Command command) throws Exception {
        return command.run().succeeded().sound();
    }

    @ParameterizedTest
    @MethodSource("io.warpgauge.opencl.Setup#pairs")
    void aQueueFromBeforeTheRecorderMakesItsProfileIncomplete(Setup setup) throws Exception {
        assertThat(outputOf(hardship(setup, "earlyQueue")))
                .containsPattern("early: .*complete false.*Open and close a GpuSession before the queue is made")
                .containsPattern("timed: .*complete false")
                .contains("later: " + WHOLE);
    }

    @Test
    void commandsThatWaitForAUserEventAreReportedOnceAndCountedWhenTheyRun() throws Exception {
        assertThat(outputOf(hardship(Setup.USUAL, "unsetUserEvent")))
                .contains("unrelated: " + WHOLE, "freed: launches 3, complete true")
                .containsPattern(
                        "held: .*complete false.*3 records were lost: their commands are still waiting for a user event");
    }

    @Test
    void aCommandThatEndsInAnErrorMakesItsProfileIncomplete() throws Exception {
        assertThat(outputOf(hardship(new Setup(POCL_7, OCL_ICD, 17), "abortedCommand")))
                .containsPattern("aborted: .*complete false.*ended with OpenCL's error -");
    }

    @ParameterizedTest
    @EnumSource
    void callingAnExtensionThatEnqueuesMakesTheProfileIncomplete(Setup.Loader loader) throws Exception {
        assertThat(outputOf(hardship(new Setup(POCL_7, loader, 17), "extension")))
                .contains("looked up: launches 0, complete true", "it returned -1138")
                .containsPattern("called: .*complete false.*clEnqueueCommandBufferKHR was called");
    }

    @Test
    void madeUpTimesAreAbsentAndTheCountsStand() throws Exception {
        assertThat(outputOf(hardship(new Setup(RUSTICL, OCL_ICD, 17), "plain")))
                .containsPattern("plain: launches 1, complete true, time .*gives made-up times");
    }

    @ParameterizedTest
    @EnumSource
    void eachDeviceHasItsOwnWork(Setup.Loader loader) throws Exception {
        assertThat(outputOf(
                        hardship(new Setup(POCL_3, loader, 17), "eachDevice").with("POCL_DEVICES", "pthread basic")))
                .contains("on [0]: " + WHOLE, "on [1]: " + WHOLE);
    }

    @Test
    void besideAGpuWorkOnTheCpuIsUncheckedByDefault() throws Exception {
        Command command = hardship(Setup.USUAL, "eachDevice")
                .with("OCL_ICD_VENDORS", Setup.vendors(POCL_3, RUSTICL))
                .with("RUSTICL_DEVICE_TYPE", "gpu")
                .with("WARPGAUGE_ALLOW_CPU", false);

        assertThat(outputOf(command))
                .contains("on [0]: launches 1")
                .containsPattern("on \\[]: launches .*which is not a GPU. Set warpgauge.allowCpu=true");
    }

    @Test
    void aKernelThatNeverEndsBreaksRecordingDownAndSaysSo() throws Exception {
        assertThat(outputOf(hardship(Setup.USUAL, "endlessKernel").with("WARPGAUGE_SYNC_TIMEOUT_SECONDS", 3)))
                .contains(
                        "first: GPU recording broke down: the GPU did not finish its work within 3 s",
                        "second: GPU recording broke down earlier in this JVM");
    }

    @ParameterizedTest
    @MethodSource("io.warpgauge.opencl.Setup#pairs")
    void anExitInTheMidstOfWorkKeepsItsStatus(Setup setup) throws Exception {
        Command.Result result = hardship(setup, "exitWhileEnqueuing").run();

        assertThat(result.sound()).contains("The JVM is exiting while");
        assertThat(result.status()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({"POCL_3, OCL_ICD", "POCL_7, NVIDIA"})
    void twoThreadsThatEnqueueThroughAThousandWindowsLoseNothing(Setup.Driver driver, Setup.Loader loader)
            throws Exception {
        assertThat(outputOf(hardship(new Setup(driver, loader, 17), "thousandWindows")
                        .with("WARPGAUGE_PRINT", "none")))
                .containsPattern("1000 whole windows, 0 lost and 0 doubled of \\d{5,} launches, losses \\[]");
    }

    @Test
    void withoutLibjsigTheRecorderTakesNoSignalFromTheJvmNorFromTheRuntime() throws Exception {
        assertThat(outputOf(hardship(Setup.USUAL, "divideByZero").with("LD_PRELOAD", "")))
                .contains("threw");
        assertThat(outputOf(hardship(Setup.USUAL, "divideByZeroInAKernel").with("LD_PRELOAD", "")))
                .contains("divided: " + WHOLE);
    }
}
