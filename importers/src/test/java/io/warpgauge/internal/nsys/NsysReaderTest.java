package io.warpgauge.internal.nsys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.Bandwidth;
import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.RangeEvent;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.WorkEvent;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NsysReaderTest {
    @TempDir
    Path folder;

    private Path plain(String recording) throws IOException {
        try (InputStream input =
                new GZIPInputStream(Files.newInputStream(Inputs.recording("nsys/" + recording + ".sqlite.gz")))) {
            return Files.write(folder.resolve("a name?with#odd%20signs.json"), input.readAllBytes());
        }
    }

    private Path database(String... statements) throws SQLException {
        Path file = folder.resolve("made.sqlite");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return file;
    }

    private Path twoProcesses(String kernel, String... more) throws SQLException {
        return database(Stream.concat(
                        Stream.of(
                                "CREATE TABLE StringIds(id, value)",
                                "INSERT INTO StringIds VALUES (1, '" + kernel + "'), (2, 'cudaLaunchKernel')",
                                "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, correlationId, globalPid, demangledName)",
                                "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (10, 20, 0, 1, 8 << 24, 1), (15, 50, 1, 1, 9 << 24, 1)",
                                "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, correlationId, globalTid, nameId)",
                                "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1, 2, 1, (8 << 24) + 1, 2), (3, 4, 1, (9 << 24) + 1, 2)"),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    @Test
    void processesThatRanCollectivesAreRanksWithTheirOwnEvents() throws Exception {
        Map<Integer, GpuProfile> ranks =
                Trace.read(twoProcesses("ncclDevKernel_AllReduce")).profiles();

        assertThat(ranks).containsOnlyKeys(0, 1);
        assertThat(ranks.get(0).window().get()).hasNanos(10);
        assertThat(ranks.get(1).window().get()).hasNanos(35);
        assertThat(ranks.get(1).events(ApiCallEvent.class))
                .extracting(call -> call.startNanos().get())
                .containsExactly(3L);
    }

    @Test
    void mpiNumbersTheRanks() throws Exception {
        Map<Integer, GpuProfile> ranks = Trace.read(twoProcesses(
                        "k",
                        "CREATE TABLE MPI_RANKS(globalTid, rank)",
                        "INSERT INTO MPI_RANKS VALUES ((8 << 24) + 1, 5), ((9 << 24) + 1, 4)"))
                .profiles();

        assertThat(ranks).containsOnlyKeys(4, 5);
        assertThat(ranks.get(4).kernelTime().get()).hasNanos(35);
    }

    @Test
    void processesThatOnlyShareAMachineStayOneProfile() throws Exception {
        assertThat(Trace.read(twoProcesses("k")).profiles()).hasSize(1);
    }

    @Test
    void zeroIsNoTimeWhetherOrNotTheSessionsStartWasSubtracted() throws Exception {
        GpuProfile profile = GpuProfile.read(twoProcesses(
                "k",
                "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (0, 0, 0, 2, 8 << 24, 1), (-1.7e18, -1.7e18, 0, 3, 8 << 24, 1), (-1.7e18, 30, 0, 4, 8 << 24, 1)",
                "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (0, 0, 2, (8 << 24) + 1, 2)"));

        assertThat(profile.window().get()).hasNanos(40);
        assertThat(profile.warnings())
                .extracting(warning -> warning.substring(0, warning.indexOf(',')))
                .containsExactly("3 records have no times", "1 call has no times");
    }

    @Test
    void anOlderExportDescribesItsDevicesInAnotherTable() throws Exception {
        GpuProfile profile = GpuProfile.read(
                twoProcesses(
                        "k",
                        "CREATE TABLE TARGET_INFO_GPU(id, name)",
                        "INSERT INTO TARGET_INFO_GPU VALUES (0, 'other order'), (1, 'other order')",
                        "CREATE TABLE TARGET_INFO_CUDA_GPU(deviceId, name, computeCapabilityMajor, computeCapabilityMinor, numMultiprocessors)",
                        "INSERT INTO TARGET_INFO_CUDA_GPU VALUES (0, '', 0, 0, 0), (0, 'V100', 7, 0, 80), (1, 'T4', 7, 5, 40)"));

        assertThat(profile.devices())
                .extracting(
                        device -> device.name() + ", " + device.architecture().get())
                .containsExactly("V100, compute capability 7.0", "T4, compute capability 7.5");
    }

    @ParameterizedTest
    @CsvSource({"StringTable, CUPTI_ACTIVITY_KIND_MEMCPY, a database of nvprof", "other, rocpd_op, from rocprof"})
    void anotherProfilersDatabaseIsNamed(String first, String second, String format) {
        assertThatThrownBy(() ->
                        GpuProfile.read(database("CREATE TABLE " + first + "(a)", "CREATE TABLE " + second + "(a)")))
                .hasMessageContaining(format);
    }

    @Test
    void aMigrationIsACopyOfManagedMemoryOnNoStreamByNoCall() throws Exception {
        Table copies = GpuProfile.read(
                        database(
                                "CREATE TABLE StringIds(id, value)",
                                "CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, end, deviceId, streamId, correlationId, copyKind, srcKind, dstKind)",
                                "INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1,2,0,0,0,11,7,7), (3,4,0,0,0,12,7,7), (5,6,0,0,0,13,7,7), (7,8,0,7,9,1,0,2)"))
                .data()
                .table(RowKind.COPY);

        assertThat(copies.rows().mapToObj(copies::describe))
                .containsExactly(
                        "[startNanos=1, endNanos=2, device=0, direction=HOST_TO_DEVICE, sourceMemory=MANAGED, memory=MANAGED]",
                        "[startNanos=3, endNanos=4, device=0, direction=DEVICE_TO_HOST, sourceMemory=MANAGED, memory=MANAGED]",
                        "[startNanos=5, endNanos=6, device=0, direction=PEER_TO_PEER, sourceMemory=MANAGED, memory=MANAGED]",
                        "[startNanos=7, endNanos=8, device=0, stream=7, correlation=9, direction=HOST_TO_DEVICE, sourceMemory=PAGEABLE, memory=DEVICE]");
    }

    @Test
    void aPlainExportIsReadInPlaceWhateverItsNameAndLeftAlone() throws IOException {
        Path file = plain("t4_power_iteration");
        byte[] before = Files.readAllBytes(file);
        GpuProfile profile = GpuProfile.read(file);

        assertThat(file).hasBinaryContent(before);
        assertThat(folder.toFile().list()).hasSize(1);
        assertThat(profile.events(SynchronizationEvent.class))
                .as("by their calls, not their numbers")
                .hasSize(89)
                .allMatch(wait -> wait.kind() == SynchronizationEvent.Kind.STREAM
                        && wait.streamId().get() == 7);
        assertThat(profile.events(RangeEvent.class)).hasSize(786);
        assertThat(profile.range("Copy 130")
                        .copies(CopyDirection.DEVICE_TO_HOST)
                        .count()
                        .get())
                .isPositive();
        assertThat(profile.devices().get(0).peakBandwidth().get()).isEqualTo(Bandwidth.gigabytesPerSecond(320.064));
        assertThat(profile.kernels())
                .allMatch(kernel -> kernel.theoreticalOccupancy().isPresent());
    }

    @Test
    void callsThatAreGivenTwiceCountOnceAndAnEmptyMemoryTableMeansNotRecorded() throws IOException {
        GpuProfile profile = GpuProfile.read(plain("a100_saxpy_2022"));

        assertThat(profile.events(ApiCallEvent.class))
                .filteredOn(call -> call.name().equals("cudaMalloc"))
                .hasSize(15);
        assertThat(profile.leakedBytes().reason()).contains("--cuda-memory-usage=true");
    }

    @Test
    void wholeGraphsAreWorkAndSurviveSaving() throws IOException {
        GpuProfile.read(plain("rtx3060_graph")).write(folder.resolve("p.json"));
        GpuProfile profile = GpuProfile.read(folder.resolve("p.json"));

        assertThat(profile.graphLaunchCount().get()).isEqualTo(2);
        assertThat(profile.busyTime(0).get()).hasNanos(7808);
        assertThat(profile.firstUseTime().get()).hasNanos(11_205);
    }

    @Test
    void processesMemoryEventsAndEventWaits() throws Exception {
        long first = 1L << 24;
        long second = 2L << 24;
        GpuProfile profile = GpuProfile.read(database(
                "CREATE TABLE StringIds(id, value)",
                "INSERT INTO StringIds VALUES (1, 'a'), (2, 'b'), (3, 'other'), (4, 'cudaLaunchKernel_v7000'), (5, 'cudaStreamWaitEvent_v3020')",
                "CREATE TABLE TARGET_INFO_CUDA_DEVICE(gpuId, cudaId, pid)",
                "INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (3, 0, 1), (5, 0, 2)",
                "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, globalPid, demangledName)",
                "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (10, 50, 0, 7, 1, %d, 1), (50, 60, 0, 8, 4, %1$d, 2), (20, 30, 0, 7, 1, %d, 3)"
                        .formatted(first, second),
                "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, correlationId, globalTid, nameId)",
                "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1, 2, 1, %d, 4), (3, 4, 3, %1$d, 5), (5, 6, 4, %1$d, 4), (7, 8, 1, %d, 4)"
                        .formatted(first + 11, second + 22),
                "CREATE TABLE CUPTI_ACTIVITY_KIND_CUDA_EVENT(streamId, correlationId, globalPid, eventId)",
                "INSERT INTO CUPTI_ACTIVITY_KIND_CUDA_EVENT VALUES (7, 2, " + first + ", 9)",
                "CREATE TABLE CUPTI_ACTIVITY_KIND_SYNCHRONIZATION(start, end, streamId, correlationId, globalPid, eventId)",
                "INSERT INTO CUPTI_ACTIVITY_KIND_SYNCHRONIZATION VALUES (3, 4, 8, 3, " + first + ", 9)",
                "CREATE TABLE CUDA_GPU_MEMORY_USAGE_EVENTS(start, globalPid, deviceId, address, bytes, memKind, memoryOperationType)",
                "INSERT INTO CUDA_GPU_MEMORY_USAGE_EVENTS VALUES (1, %d, 0, 100, 64, 2, 0), (2, %d, 0, 100, 8, 2, 0), (3, %2$d, 0, 100, 8, 2, 1)"
                        .formatted(first, second)));
        List<WorkEvent> work = Trace.of(profile).events().stream()
                .filter(WorkEvent.class::isInstance)
                .map(WorkEvent.class::cast)
                .toList();

        assertThat(work)
                .extracting(each -> each.name() + " on " + each.deviceId() + " from "
                        + each.launch().orElseThrow().thread())
                .containsExactly("a on 3 from 11", "other on 5 from 22", "b on 3 from 11");
        assertThat(work.get(2).causes()).contains(work.get(0));
        assertThat(List.of(
                        profile.allocationCount().get(), profile.leakedBytes().get()))
                .containsExactly(2L, 64L);
    }

    @Test
    void aReportGetsItsExportCommand() throws IOException {
        Path report =
                Files.writeString(folder.resolve("my run.bin"), "NVIDIA Tegra Profiler Report 2025@3@1@90.\n\0\1");

        assertThatThrownBy(() -> GpuProfile.read(report))
                .hasMessageEndingWith("Export it first: nsys export --type sqlite '" + report + "'");
    }

    @Test
    void anUnrelatedEmptyOrTruncatedDatabaseGetsOneLine() throws Exception {
        Path unrelated = database("CREATE TABLE notes(text)");
        assertThatThrownBy(() -> GpuProfile.read(unrelated))
                .hasMessageEndingWith("it is an SQLite database, but not an export of Nsight Systems");
        database("CREATE TABLE StringIds(id, value)");
        assertThatThrownBy(() -> GpuProfile.read(unrelated))
                .hasMessageEndingWith("Record with nsys profile --trace=cuda");

        Path file = plain("rtx3060_graph");
        byte[] whole = Files.readAllBytes(file);
        for (int length = 20; length < whole.length; length += length + 1001) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> GpuProfile.read(file))
                    .as("%d bytes", length)
                    .isInstanceOf(IOException.class)
                    .message()
                    .hasLineCount(1)
                    .contains("truncated");
        }
        Files.write(file, Arrays.copyOf(whole, whole.length - 10));
        assertThatThrownBy(() -> GpuProfile.read(file)).hasMessageContaining("truncated");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "8 | Reached the size limit on recording trace events for this process. | false",
                "9 | Couldn''t allocate CUPTI buf 12 times. Some CUPTI events may be missing. | false",
                "8 | Not all CUDA events might have been collected. | false",
                "7 | Not all CUDA events might have been collected. | true"
            })
    void aDiagnosticCountsIfItsProcessUsedCuda(int pid, String text, boolean isComplete) throws Exception {
        Path export = twoProcesses(
                "k",
                "CREATE TABLE DIAGNOSTIC_EVENT(globalPid, text)",
                "INSERT INTO DIAGNOSTIC_EVENT VALUES (" + pid + " << 24, '"
                        + text.replace("''", "'").replace("'", "''") + "')");

        assertThat(GpuProfile.read(export).isComplete()).isEqualTo(isComplete);
    }
}
