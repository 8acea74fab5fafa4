package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recording beside busy threads, in a small or full heap, and on the versions and chips that need care. */
@Tag("slow")
class StrainTest {
    @TempDir
    Path folder;

    private static String run(String knobs, Class<?> program, Object... options) throws Exception {
        return Command.java(List.of(options), program.getName())
                .onSimulator(knobs)
                .run()
                .succeeded()
                .sound();
    }

    @Test
    void tenThousandEdgesBesideThreeBusyThreadsLoseNothing() throws Exception {
        assertThat(Command.java(UnderStrain.Edges.class.getName(), 10_000)
                        .onSimulator("")
                        .run()
                        .succeeded()
                        .sound())
                .contains("10000 edges lost none of ");
    }

    @Test
    void tooManyRecordsFailOnlyTheirOwnTestWithTheCure() throws Exception {
        String output = Command.java(
                        "-Xmx128m",
                        "-Dwarpgauge.outputDir=" + folder,
                        JUnitRun.class.getName(),
                        UnderStrain.Floods.class.getName())
                .onSimulator("")
                .run()
                .succeeded()
                .sound();

        assertThat(output)
                .containsPattern("first FAILED .*\n.*heap had room for only .* raise -Xmx")
                .containsPattern("measured FAILED .*\n?.*heap had room for only .* raise -Xmx")
                .contains("nearlyFull SUCCESSFUL", "thenAllIsWell SUCCESSFUL")
                .doesNotContain("OutOfMemoryError");
        assertThat(folder.resolve("index.html")).exists();
    }

    @Test
    void aMomentOfFullHeapCostsOneProfileAndNoThread() throws Exception {
        assertThat(run("", UnderStrain.FullHeap.class, "-Xmx48m", "-XX:+UseSerialGC", "-Dwarpgauge.bufferMegabytes=8"))
                .containsPattern("starved false .*ran out of memory")
                .contains("failed with java.lang.OutOfMemoryError", "went on", "later 40000 []");
    }

    @Test
    void leanDetailTooChecksLaunchesAndTellsRepeatsApart() throws Exception {
        assertThat(run("lose=8", UnderStrain.Describes.class, "-Dwarpgauge.detail=lean"))
                .contains("warnings [8 records were lost", "a repeat has 2 of 20");
    }

    /** The simulator ends the process if records of synchronisation are enabled on this version. */
    @Test
    void onCuda128WaitsAreCountedFromCallsAlone() throws Exception {
        assertThat(run("cuda=12,cuptiVersion=26", UnderStrain.Describes.class))
                .contains("warnings []", "synchronisations 1", "libcupti.so.12\n", "peak 400 GB/s");
    }

    @Test
    void theFirstCuptiOf13IsNotHandedToChildProcesses() throws Exception {
        assertThat(run("cuptiVersion=130000", UnderStrain.Describes.class))
                .contains("NVTX ranges are not being recorded", "child has no NVTX", "warnings []");
    }

    @Test
    void anIntegratedGpuHasNoPeakBandwidth() throws Exception {
        assertThat(run("integrated", UnderStrain.Describes.class))
                .containsPattern("peak absent .*shares the host's memory");
    }
}
