package io.warpgauge.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.testing.GateProperties;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate's properties, on seeded workloads of every kind that it tells apart. */
class GeneratedWorkTest {
    private static final int WORKLOADS = 400;

    /** A kernel whose launches take turns among so many sizes. */
    private record Kernel(String name, int launches, double nanos, int sizes, double noise) {}

    /** Without repeats, it runs once. */
    private record Workload(List<List<Kernel>> series, int repeats, long tickNanos, double drift) {
        static Workload of(Random random) {
            int repeats = random.nextBoolean() ? 0 : random.nextInt(1, 30);
            return new Workload(
                    Stream.generate(() -> IntStream.range(0, random.nextInt(1, 7))
                                    .mapToObj(k -> new Kernel(
                                            "k" + k,
                                            random.nextInt(1, repeats == 0 && random.nextBoolean() ? 60 : 4),
                                            Math.pow(10, random.nextDouble(3.3, 6.7)),
                                            random.nextInt(4) == 0 ? random.nextInt(2, 6) : 1,
                                            List.of(0.0, 0.01, 0.1, 0.4).get(random.nextInt(4))))
                                    .toList())
                            .limit(repeats == 0 ? 1 : random.nextInt(1, 3))
                            .toList(),
                    repeats,
                    List.of(1L, 32L, 1000L).get(random.nextInt(3)),
                    random.nextInt(3) * 0.02);
        }

        ProfileData run(Random random) {
            double speed = Math.exp(drift * random.nextGaussian());
            Profiles profile = Profiles.window(repeats == 0 ? 1000 * Profiles.MS : 1_000_000 * Profiles.MS);
            long[] now = {0};
            for (List<Kernel> kernels : series) {
                for (int repeat = 0; repeat < Math.max(1, repeats); repeat++) {
                    long[] nanos = kernels.stream()
                            .flatMapToLong(kernel -> IntStream.range(0, kernel.launches)
                                    .mapToLong(launch -> tickNanos
                                            * Math.max(
                                                    1,
                                                    Math.round(speed
                                                            * kernel.nanos
                                                            * (1 << (launch % kernel.sizes))
                                                            * Math.exp(kernel.noise * random.nextGaussian())
                                                            / tickNanos))))
                            .toArray();
                    Runnable events = () -> {
                        int next = 0;
                        profile.copy(CopyDirection.HOST_TO_DEVICE, 4096, now[0], now[0] + 4000);
                        now[0] += 4000;
                        for (Kernel kernel : kernels) {
                            for (int launch = 0; launch < kernel.launches; launch++) {
                                profile.kernel(kernel.name, now[0], now[0] + nanos[next]);
                                now[0] += nanos[next++];
                            }
                        }
                    };
                    long end = now[0] + Arrays.stream(nanos).sum() + random.nextInt(20_000, 40_000);
                    if (repeats == 0) {
                        events.run();
                    } else {
                        profile.repeat("series " + series.indexOf(kernels), now[0], end, events);
                    }
                    now[0] = end + 1000 * Profiles.MS;
                }
            }
            return profile.build().data();
        }
    }

    private static GateProperties against(Workload work, Random random) {
        return new GateProperties(
                Stream.generate(() -> work.run(random))
                        .limit(random.nextInt(1, 6))
                        .toList(),
                ComparisonOptions.defaults(),
                random);
    }

    @Test
    void worseWorkNeverTurnsGreen() {
        int binding = 0;
        for (int seed = 0; seed < WORKLOADS; seed++) {
            Random random = new Random(seed);
            Workload work = Workload.of(random);
            binding += against(work, random).worseIsNeverGreener(work.run(random), 6);
        }

        assertThat(binding).isGreaterThan(2 * WORKLOADS);
    }

    @Test
    void aRunPassesAgainstItselfAndNotWithAKernelDoubled() {
        int doubled = 0;
        for (int seed = 0; seed < WORKLOADS; seed++) {
            Random random = new Random(seed);
            ProfileData run = Workload.of(random).run(random);
            GateProperties.passesAgainstItself(run);
            doubled += GateProperties.doublingIsNeverGreen(run);
        }

        assertThat(doubled).isGreaterThan(WORKLOADS);
    }

    @Test
    void orderAndFilesChangeNoVerdict(@TempDir Path folder) throws IOException {
        for (int seed = 0; seed < WORKLOADS / 2; seed++) {
            Random random = new Random(seed);
            Workload work = Workload.of(random);
            against(work, random)
                    .orderAndFilesChangeNoVerdict(GateProperties.slowed(work.run(random), 1.06, row -> true), folder);
        }
    }
}
