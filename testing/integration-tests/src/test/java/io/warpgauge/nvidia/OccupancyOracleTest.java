package io.warpgauge.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuArchitecture;
import io.warpgauge.LaunchShape;
import io.warpgauge.Occupancy;
import io.warpgauge.harness.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Occupancy against NVIDIA's own calculator. */
class OccupancyOracleTest {
    private static final int LAUNCHES = 100_000;

    // From the CUDA programming guide: major, minor, threads per SM, KiB of shared memory per SM and per block.
    private static final int[][] DEVICES = {
        {7, 0, 2048, 96, 96},
        {7, 2, 2048, 96, 96},
        {7, 5, 1024, 64, 64},
        {8, 0, 2048, 164, 163},
        {8, 6, 1536, 100, 99},
        {8, 7, 1536, 164, 163},
        {8, 9, 1536, 100, 99},
        {9, 0, 2048, 228, 227},
        {10, 0, 2048, 228, 227},
        {10, 1, 1536, 228, 227},
        {10, 3, 2048, 228, 227},
        {11, 0, 1536, 228, 227},
        {12, 0, 1536, 100, 99},
        {12, 1, 1536, 100, 99}
    };

    @Test
    void equalsCudaOccupancyOnRandomLaunches(@TempDir Path folder) throws Exception {
        Random random = new Random(2026);
        List<String> launches = new ArrayList<>();
        List<String> ours = new ArrayList<>();
        Set<Occupancy.Limit> limitsSeen = EnumSet.noneOf(Occupancy.Limit.class);
        for (int i = 0; i < LAUNCHES; i++) {
            int[] device = DEVICES[random.nextInt(DEVICES.length)];
            LaunchShape shape = randomShape(random);
            Occupancy occupancy = Occupancy.of(GpuArchitecture.ofComputeCapability(device[0], device[1]), shape);
            launches.add(IntStream.concat(
                            Arrays.stream(device),
                            IntStream.of(
                                    shape.threadsPerBlock(),
                                    shape.registersPerThread(),
                                    shape.staticSharedBytes(),
                                    shape.dynamicSharedBytes(),
                                    shape.hasSharedMemoryOptIn() ? 1 : 0,
                                    shape.carveoutPercent().orElse(-1)))
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(" ")));
            ours.add(occupancy.blocksPerSm() + " " + Math.round(occupancy.percent() * 1e6)
                    + occupancy.limitedBy().stream().map(limit -> " " + limit).collect(Collectors.joining()));
            limitsSeen.addAll(occupancy.limitedBy());
        }
        new Headers("13.2", folder)
                .compile("#include \"occupancy_oracle.cpp\"", "-O1", "-o", folder.resolve("oracle"))
                .succeeded();
        List<String> theirs = Command.of(folder.resolve("oracle"), Files.write(folder.resolve("launches"), launches))
                .run()
                .succeeded()
                .output()
                .lines()
                .toList();

        assertThat(theirs).hasSize(LAUNCHES);
        assertThat(IntStream.range(0, LAUNCHES)
                        .filter(i -> !ours.get(i).equals(theirs.get(i)))
                        .limit(10)
                        .mapToObj(i -> launches.get(i) + ": " + ours.get(i) + " against " + theirs.get(i)))
                .isEmpty();
        assertThat(limitsSeen).containsExactly(Occupancy.Limit.values());
        assertThat(ours.stream().filter(line -> !line.startsWith("0 ")).count())
                .as("launches that can run")
                .isGreaterThan(LAUNCHES / 2);
    }

    private static LaunchShape randomShape(Random random) {
        LaunchShape shape = LaunchShape.ofBlock(
                        random.nextBoolean() ? 32 << random.nextInt(6) : 1 + random.nextInt(1056))
                .withRegistersPerThread(random.nextInt(random.nextBoolean() ? 65 : 260))
                .withSharedBytes(
                        random.nextBoolean() ? 0 : random.nextInt(16 << 10),
                        random.nextBoolean()
                                ? 1024 * random.nextInt(49) * random.nextInt(2)
                                : random.nextInt(1 << (8 + random.nextInt(11))))
                .withSharedMemoryOptIn(random.nextBoolean());
        return random.nextBoolean() ? shape : shape.withCarveoutPercent(random.nextInt(101));
    }
}
