package io.warpgauge.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.report.FoldedStacks;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.stacks.Frame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** Two methods that launch one kernel from the bottom of a deep stack, on each kind of thread that this JVM has. */
public final class TwoCallers {
    private static final int DEPTH = 260;

    private final Runnable launch;

    private TwoCallers(Runnable launch) {
        this.launch = launch;
    }

    private void often() {
        for (int i = 0; i < 30; i++) {
            launch.run();
        }
    }

    private void seldom() {
        for (int i = 0; i < 7; i++) {
            // A virtual thread that has been parked has only its innermost frames on its carrier's stack.
            LockSupport.parkNanos(100_000);
            launch.run();
        }
    }

    private static void descend(int depth, Runnable work) {
        if (depth == 0) {
            work.run();
        } else {
            descend(depth - 1, work);
        }
    }

    private void encode() {
        descend(DEPTH, this::often);
    }

    private void decode() {
        descend(DEPTH, this::seldom);
    }

    /** Checks each caller's launches and time in the collapsed stacks of a saved profile. */
    public static void check(GpuSession gpu, Runnable launch, Path folder) throws Exception {
        List<ExecutorService> executors =
                new ArrayList<>(List.of(Executors.newSingleThreadExecutor(), Executors.newWorkStealingPool(2)));
        if (Runtime.version().feature() >= 21) {
            executors.add((ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
        }
        TwoCallers callers = new TwoCallers(launch);
        for (ExecutorService executor : executors) {
            // A walk during a collection gives no stack.
            System.gc();
            gpu.measure(() -> {
                        executor.submit(callers::encode).get();
                        executor.submit(callers::decode).get();
                    })
                    .write(folder.resolve("p.json"));
            executor.shutdown();
            GpuProfile profile = GpuProfile.read(folder.resolve("p.json"));
            FoldedStacks.write(profile.data(), folder.resolve("p.folded"));
            List<String> lines = Files.readAllLines(folder.resolve("p.folded"));
            List<Long> nanos = profile.events(KernelEvent.class).stream()
                    .sorted(Comparator.comparing(
                            kernel -> kernel.correlationId().get()))
                    .map(kernel -> kernel.duration().get().toNanos())
                    .toList();
            Frame root = CallTree.of(profile.data());
            assertThat(nanos).hasSize(37);
            Map.of("encode", nanos.subList(0, 30), "decode", nanos.subList(30, 37))
                    .forEach((caller, own) -> {
                        List<String> stacks = lines.stream()
                                .filter(line -> line.contains("TwoCallers." + caller + ";"))
                                .toList();
                        assertThat(stacks.stream()
                                        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                                        .sum())
                                .as(
                                        "%s on %s, in %s",
                                        caller,
                                        executor,
                                        lines.stream()
                                                .map(line -> line.replaceAll("([^;]+;)\\1+", "$1"))
                                                .toList())
                                .isEqualTo(own.stream().mapToLong(each -> each).sum());
                        assertThat(stacks)
                                .allSatisfy(line -> assertThat(line.split("TwoCallers.descend", -1))
                                        .hasSize(DEPTH + 2));
                        assertThat(launchesUnder(root, "TwoCallers." + caller)).isEqualTo(own.size());
                    });
        }
    }

    private static long launchesUnder(Frame frame, String method) {
        return frame.name.endsWith(method)
                ? Math.round(frame.total(CallTree.Measure.LAUNCHES.place()))
                : frame.callees().stream()
                        .mapToLong(callee -> launchesUnder(callee, method))
                        .sum();
    }
}
