package io.warpgauge.analysis;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuDevice;
import io.warpgauge.Measured;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.views.CallSites;
import io.warpgauge.replay.CallEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Advice from the copies themselves. */
final class CopyAdvice {
    /** Below this, staging through the driver's own pinned buffer costs next to nothing. */
    private static final long LARGE_BYTES = 64 << 10;

    private static final long TINY_BYTES = 4 << 10;
    private static final int MANY = 20;

    private final Activity activity;

    CopyAdvice(Activity activity) {
        this.activity = activity;
    }

    Measured<Optional<Advice>> pageable() {
        if (overTheLink()
                .map(CopyAdvice::details)
                .anyMatch(copy -> copy.source() == MemoryKind.UNKNOWN && copy.destination() == MemoryKind.UNKNOWN)) {
            return Measured.absent("the recording doesn't say which memory its copies used");
        }
        List<WorkEvent> copies = overTheLink()
                .filter(copy -> bytesOf(copy).orElse(0L) >= LARGE_BYTES)
                .filter(copy -> details(copy).source() == MemoryKind.PAGEABLE
                        || details(copy).destination() == MemoryKind.PAGEABLE)
                .toList();
        long nanos = copies.stream().mapToLong(Activity::nanosOf).sum();
        long bytes = copies.stream().mapToLong(copy -> bytesOf(copy).get()).sum();
        return activity.profile
                .copies()
                .bytes()
                .map(sized -> nanos == 0
                        ? Optional.empty()
                        : Optional.of(new Advice(
                                Advice.Kind.PAGEABLE_COPIES,
                                Activity.union(copies.stream()).totalNanos(),
                                count(copies) + " moved " + Units.mebibytes(bytes) + " through pageable memory at "
                                        + Units.rate(1e9 * bytes / nanos) + sites(copies),
                                Cures.of(activity.data).pageableMemory())));
    }

    Measured<Optional<Advice>> tiny() {
        List<WorkEvent> copies = all().filter(copy -> bytesOf(copy).orElse(TINY_BYTES) < TINY_BYTES
                        && !copy.isMigration()
                        && !details(copy).graphId().isPresent())
                .toList();
        // The calls cost nothing while the device has other work, or waits for something else.
        Map<Boolean, List<CallEvent>> calls = copies.stream()
                .flatMap(copy -> copy.launch().stream())
                .collect(Collectors.partitioningBy(call -> call.returned().isPresent()));
        long nanos = Activity.union(copies.stream())
                        .plus(activity.holdingUp(calls.getOrDefault(false, List.of()).stream()))
                        .totalNanos()
                + activity.idleBlamedOn(calls.getOrDefault(true, List.of()));
        return activity.profile
                .copies()
                .bytes()
                .map(sized -> copies.size() < MANY
                        ? Optional.empty()
                        : Optional.of(new Advice(
                                Advice.Kind.TINY_COPIES,
                                nanos,
                                count(copies) + " were under 4 KiB each" + sites(copies),
                                "Pack them into one copy, or keep the values on the device.")));
    }

    Measured<Optional<Advice>> withoutOverlap() {
        long alone = 0;
        long migrating = 0;
        long atStake = 0;
        for (GpuDevice device : activity.profile.devices()) {
            List<WorkEvent> copies = overTheLink()
                    .filter(copy ->
                            copy.deviceId() == device.id() && bytesOf(copy).orElse(0L) >= LARGE_BYTES)
                    .toList();
            Intervals copying = Activity.union(copies.stream());
            Intervals computing = Activity.union(activity.work.stream()
                    .filter(each ->
                            each.deviceId() == device.id() && !(each.source().get() instanceof CopyEvent)));
            long exposed = copying.minus(computing).totalNanos();
            if (copies.size() > 1
                    && exposed >= 0.8 * copying.totalNanos()
                    && 10 * Math.min(exposed, computing.totalNanos()) >= Math.max(exposed, computing.totalNanos())) {
                alone += exposed;
                migrating += Activity.union(copies.stream().filter(WorkEvent::isMigration))
                        .minus(computing)
                        .totalNanos();
                atStake += Math.min(exposed, computing.totalNanos());
            }
        }
        boolean managed = 2 * migrating > alone;
        Advice advice = new Advice(
                Advice.Kind.COPIES_WITHOUT_OVERLAP,
                atStake,
                (managed ? "Migrations of managed memory" : "Copies to and from the host") + " took "
                        + Units.nanos((double) alone) + " in which no kernel ran",
                managed
                        ? "Prefetch the next chunk with cudaMemPrefetchAsync on a second stream while this one computes."
                        : Cures.of(activity.data).copiesWithoutOverlap());
        return activity.profile
                .copies(CopyDirection.HOST_TO_DEVICE)
                .bytes()
                .map(directed ->
                        Optional.of(advice).filter(found -> !found.timeAtStake().isZero()));
    }

    private Stream<WorkEvent> all() {
        return activity.work.stream().filter(each -> each.source().get() instanceof CopyEvent);
    }

    private Stream<WorkEvent> overTheLink() {
        return all().filter(copy -> details(copy).direction() == CopyDirection.HOST_TO_DEVICE
                || details(copy).direction() == CopyDirection.DEVICE_TO_HOST);
    }

    private String sites(List<WorkEvent> copies) {
        return CallSites.mostCommon(activity.profile, copies.stream().map(CopyAdvice::details));
    }

    private static String count(List<WorkEvent> copies) {
        return Units.count(copies.size(), "copy", "copies");
    }

    private static CopyEvent details(WorkEvent copy) {
        return (CopyEvent) copy.source().get();
    }

    private static Measured<Long> bytesOf(WorkEvent copy) {
        return details(copy).bytes();
    }
}
