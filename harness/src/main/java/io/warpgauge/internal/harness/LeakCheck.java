package io.warpgauge.internal.harness;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.recording.MemoryWatch;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.settings.Unchecked;
import io.warpgauge.internal.stacks.Callers;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/** Watches GPU memory through a test and its fixtures, whatever windows they open. It asks for no GPU work. */
public final class LeakCheck {
    private final Settings settings;
    private final long mostBytes;
    private final MemoryWatch memory;

    public LeakCheck(TestRun run, long mostBytes) {
        settings = run.settings();
        this.mostBytes = mostBytes;
        memory = new MemoryWatch(run.gpu(), settings);
    }

    /** Starts watching, or goes on. The caller must have the turn on the GPU. */
    public void watch() {
        memory.resume();
    }

    public void pause() {
        memory.pause();
    }

    /** Returns why the test is to be skipped already, if it is known that the check can't be made. */
    public Optional<String> reasonToSkip() {
        return unseen(memory.data())
                .filter(shortfall -> !shortfall.fails() && settings.get(Setting.UNCHECKED) == Unchecked.SKIP)
                .map(shortfall -> "Could not check for leaked GPU memory: " + shortfall.reason());
    }

    private Optional<Shortfall> unseen(ProfileData data) {
        Measured<Long> leaked = data.require(Capability.DEVICE_WORK).flatMap(recorded -> MemoryUse.leakedBytes(data));
        return (leaked.isPresent() ? MemoryUse.unseenPools(data) : Optional.of(leaked.reason()))
                .map(reason -> Shortfall.of(settings, reason));
    }

    /** Throws if too much was leaked, or if records were lost. It follows a pause. */
    public void verify() {
        ProfileData data = memory.data();
        if (!data.losses().isEmpty()) {
            throw failure("the record is incomplete: " + data.losses().get(0).describe(), List.of());
        }
        Allocations all = Allocations.of(data);
        long leaked = MemoryUse.leakedBytes(data).orElse(all.leakedBytes());
        if (leaked > mostBytes) {
            throw failure(
                    "they leaked " + Units.bytes(leaked) + ", in "
                            + Stream.concat(
                                            MemoryUse.pools(data).orElse(List.of()).stream()
                                                    .filter(pool -> pool.leakedBytes() > 0)
                                                    .map(pool -> "the pool \"" + pool.name() + "\""),
                                            Stream.of(Units.count(all.leakedCount()) + " of "
                                                            + Units.count(all.count(), "allocation", "allocations"))
                                                    .filter(text -> all.leakedCount() > 0))
                                    .collect(Collectors.joining(" and ")),
                    new Callers(data).leaks());
        }
        unseen(data).filter(Shortfall::fails).ifPresent(shortfall -> {
            throw failure("that could not be checked: " + shortfall.message(), List.of());
        });
    }

    private AssertionFailedError failure(String found, List<String> stacks) {
        String allowed = "at most " + Units.bytes(mostBytes);
        return new AssertionFailedError(
                "Expected the test and its fixtures to leak " + allowed + " of GPU memory, but " + found + "."
                        + (stacks.isEmpty() ? "" : "\n" + TextReport.indented(stacks)),
                allowed,
                found);
    }
}
