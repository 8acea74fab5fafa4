package io.warpgauge;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.DeviceEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GpuProfileTest {
    @Test
    void busyTimeIsTheUnionOfWorkOnEachDevice() {
        GpuProfile profile = Profiles.window(100)
                .kernel("a", 10, 40)
                .kernel("b", 30, 50)
                .copy(HOST_TO_DEVICE, 8, 45, 60)
                .on(1)
                .kernel("a", 0, 10)
                .build();

        assertThat(profile.busyTime(0).get()).hasNanos(50);
        assertThat(profile.idlePercent(0).get()).isEqualTo(50);
        assertThat(profile.idlePercent().get()).as("the idlest device").isEqualTo(90);
        assertThat(profile.kernelTime().get()).as("a sum, not a union").hasNanos(60);
        assertThat(profile.device(1).launchCount().get()).isEqualTo(1);
        assertThat(profile.busyTime(7).reason()).isEqualTo("there is no device 7");
    }

    @Test
    void aDeviceThatDidNothingDoesNotCountAsTheIdlest() {
        assertThat(Profiles.window(100).kernel("a", 0, 80).build().idlePercent().get())
                .isEqualTo(20);
    }

    @Test
    void kernelStatisticsCoverTheLaunchesThatHaveTimes() {
        KernelStats kernel = Profiles.window(1000)
                .kernel("k", 0, 40)
                .kernel("k", 100, 110)
                .kernel("k", 200, 300)
                .kernel("k", 400, 420)
                .unfinishedKernel("k")
                .build()
                .kernel("k");

        assertThat(kernel.count()).isEqualTo(5);
        assertThat(kernel.unfinishedCount()).isEqualTo(1);
        assertThat(Stream.of(
                                kernel.totalTime(),
                                kernel.meanTime(),
                                kernel.minTime(),
                                kernel.medianTime(),
                                kernel.percentileTime(75),
                                kernel.maxTime())
                        .map(time -> time.get().toNanos()))
                .containsExactly(170L, 43L, 10L, 30L, 55L, 100L);
        assertThat(kernel.bandwidth(170).get()).isEqualTo(Bandwidth.gigabytesPerSecond(4));
        assertThat(kernel.percentOfPeakBandwidth(170).get()).isCloseTo(40, within(1e-9));
    }

    @Test
    void occupancyIsTheLowestAmongShapesAndAbsentIfOneIsUnknown() {
        Profiles launches = Profiles.window(100)
                .kernel("k", 0, 1, LaunchShape.ofBlock(256))
                .kernel("k", 2, 3, LaunchShape.ofBlock(32));

        assertThat(launches.build().kernel("k").theoreticalOccupancy().get())
                .hasToString("50%, 32 blocks per SM, limited by blocks");
        assertThat(launches.kernel("k", 4, 5, null)
                        .build()
                        .kernel("k")
                        .theoreticalOccupancy()
                        .reason())
                .isEqualTo("the recording has no launch shape for k");
    }

    @Test
    void eachCopyInABatchCounts() {
        GpuProfile profile = Profiles.window(100)
                .add(
                        RowKind.COPY,
                        row -> row.span(0, 10)
                                .set(Column.DIRECTION, DEVICE_TO_HOST)
                                .set(Column.BYTES, 60)
                                .set(Column.COUNT, 3))
                .copy(HOST_TO_DEVICE, 5, 20, 30)
                .build();

        assertThat(profile.copies().count().get()).isEqualTo(4);
        assertThat(profile.copies(DEVICE_TO_HOST).bytes().get()).isEqualTo(60);
        assertThat(profile.copies(DEVICE_TO_HOST).bandwidth().get().toGigabytesPerSecond())
                .isEqualTo(6);
    }

    @Test
    void aCopyOfUnknownDirectionOrSizeLeavesThoseFiguresAbsent() {
        GpuProfile profile = Profiles.window(100)
                .copy(CopyDirection.UNKNOWN, Row.ABSENT, 0, 10)
                .build();

        assertThat(profile.copies().count().get()).isEqualTo(1);
        assertThat(profile.copies(DEVICE_TO_HOST).count().reason())
                .isEqualTo("the recording gives no direction for 1 copy");
        assertThat(profile.copies().bytes().reason()).isEqualTo("the recording gives no size for 1 copy");
    }

    @Test
    void aFreeMeetsTheAllocationBeforeItWhateverTheOrderOfRecords() {
        GpuProfile profile = Profiles.window(100)
                .allocate(0xA, 30, 30)
                .free(0xA, 20)
                .allocate(0xA, 10, 10)
                .free(0xB, 1)
                .allocate(0xB, 7, 2)
                .add(
                        RowKind.ALLOCATION,
                        row -> row.set(Column.START, 3)
                                .set(Column.ADDRESS, 0xC)
                                .set(Column.BYTES, 999)
                                .set(Column.MEMORY, MemoryKind.DEVICE_STATIC))
                .build();

        assertThat(profile.allocationCount().get()).isEqualTo(3);
        assertThat(profile.leakedBytes().get()).isEqualTo(37);
    }

    @Test
    void eachWaitCountsOnceAndQueriesAndStreamWaitsNotAtAll() {
        GpuProfile profile = Profiles.window(100)
                .call("cudaDeviceSynchronize", 1, 0, 10)
                .call("cuCtxSynchronize", 1, 1, 9)
                .causing()
                .add(RowKind.SYNCHRONIZATION, row -> row.span(1, 9))
                .call("cuCtxSynchronize", 2, 1, 9)
                .call("cudaEventQuery", 1, 20, 21)
                .causing()
                .add(RowKind.SYNCHRONIZATION, row -> row.span(20, 21).set(Column.WAIT, SynchronizationEvent.Kind.EVENT))
                .add(
                        RowKind.SYNCHRONIZATION,
                        row -> row.span(30, 31).set(Column.WAIT, SynchronizationEvent.Kind.STREAM_WAIT))
                .call("hipStreamSynchronize", 1, 40, 41)
                .build();

        assertThat(profile.synchronizationCount().get()).isEqualTo(3);
    }

    @Test
    void withoutARecordingEveryFigureIsAbsentAndNoneIsZero() {
        GpuProfile profile =
                Profiles.window(0).lacking(Capability.DEVICE_WORK, "no GPU").build();

        assertThat(List.of(
                        profile.window(),
                        profile.launchCount(),
                        profile.graphLaunchCount(),
                        profile.kernelTime(),
                        profile.idlePercent(),
                        profile.busyTime(0),
                        profile.copies().count(),
                        profile.copies().bytes(),
                        profile.synchronizationCount(),
                        profile.allocationCount(),
                        profile.leakedBytes(),
                        profile.firstUseTime(),
                        profile.range("any").launchCount(),
                        profile.device(3).launchCount()))
                .allSatisfy(figure -> assertThat(figure.reason()).isEqualTo("no GPU"));
        assertThatThrownBy(() -> profile.launchCount().get()).hasMessage("Not measured: no GPU");
        assertThat(profile.isComplete()).isFalse();
    }

    @Test
    void eventsComeTypedAndInOrderOfTime() {
        GpuProfile profile = Profiles.window(100)
                .kernel("late", 50, 60)
                .copy(HOST_TO_DEVICE, 4, 20, 30)
                .kernel("early", 0, 10)
                .build();

        assertThat(profile.events(KernelEvent.class))
                .extracting(KernelEvent::name)
                .containsExactly("early", "late");
        assertThat(profile.events(DeviceEvent.class))
                .hasExactlyElementsOfTypes(KernelEvent.class, CopyEvent.class, KernelEvent.class);
    }
}
