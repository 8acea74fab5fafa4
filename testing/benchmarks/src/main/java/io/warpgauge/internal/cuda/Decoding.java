package io.warpgauge.internal.cuda;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.bench.Targets;
import io.warpgauge.internal.cuda.decode.ActivityBuffer;
import io.warpgauge.internal.cuda.decode.Decoder;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bytedeco.cuda.cupti.CUpti_Activity;
import org.bytedeco.cuda.cupti.CUpti_ActivityKernel12;
import org.bytedeco.cuda.global.cupti;
import org.bytedeco.javacpp.BytePointer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Walking, decoding and storing kernel records, against walking them and reading the same fields through the presets.
 * It is in the collector's package to reach the walk.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Decoding.RECORDS * Decoding.BUFFERS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class Decoding {
    static final int RECORDS = 4600;
    static final int BUFFERS = 20;
    private static final int RECORD_BYTES = 224;

    private final List<BytePointer> names = IntStream.range(0, 50)
            .mapToObj(i -> new BytePointer("_Z5layerILi" + i + "EEvPf"))
            .toList();
    private final BytePointer memory = new BytePointer(1L << 20).zero();
    private final ByteBuffer bytes = memory.asByteBuffer().slice(0, RECORDS * RECORD_BYTES);
    private final Decoder decoder = new Decoder(new LiveMemory());

    @Setup
    public void fill() {
        GpuSession.open().close();
        Random random = new Random(1);
        for (int i = 0; i < RECORDS; i++) {
            int kernel = random.nextInt(names.size());
            long start = 1_700_000_000_000_000_000L + 10_000L * i;
            new CUpti_ActivityKernel12(memory.getPointer((long) i * RECORD_BYTES))
                    .kind(cupti.CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
                    .name(names.get(kernel))
                    .start(start)
                    .end(start + 5000)
                    .contextId(1)
                    .streamId(7)
                    .correlationId(i)
                    .gridX(1 + kernel)
                    .gridY(1)
                    .gridZ(1)
                    .blockX(64 << random.nextInt(4))
                    .blockY(1)
                    .blockZ(1)
                    .registersPerThread((short) 32);
        }
        Table stored = requireNonNull(warpgauge().take().get(RowKind.KERNEL));
        Targets.require(
                stored.size() == RECORDS * BUFFERS
                        && stored.name(0).startsWith("void layer<")
                        && stored.nanos(0) == 5000,
                "the records were not decoded: " + stored.describe(0));
    }

    @Benchmark
    public RowStore warpgauge() {
        RowStore rows = new RowStore();
        decoder.finish(rows);
        for (int buffer = 0; buffer < BUFFERS; buffer++) {
            decoder.decode(ActivityBuffer.walked(bytes, Bridge.walk(bytes)));
        }
        return rows;
    }

    /** It stores nothing, and reads no name's text. */
    @Benchmark
    public long presets() {
        long sum = 0;
        for (int buffer = 0; buffer < BUFFERS; buffer++) {
            CUpti_Activity record = new CUpti_Activity(null);
            while (cupti.cuptiActivityGetNextRecord(memory, bytes.limit(), record) == 0) {
                CUpti_ActivityKernel12 kernel = new CUpti_ActivityKernel12(record);
                sum += record.kind()
                        + kernel.start()
                        + kernel.end()
                        + kernel.deviceId()
                        + kernel.contextId()
                        + kernel.streamId()
                        + kernel.correlationId()
                        + kernel.graphId()
                        + kernel.gridX()
                        + kernel.gridY()
                        + kernel.gridZ()
                        + kernel.blockX()
                        + kernel.blockY()
                        + kernel.blockZ()
                        + kernel.registersPerThread()
                        + kernel.staticSharedMemory()
                        + kernel.dynamicSharedMemory()
                        + kernel.name().address()
                        + kernel.cacheConfig_both()
                        + kernel.isSharedMemoryCarveoutRequested()
                        + kernel.sharedMemoryCarveoutRequested()
                        + kernel.shmemLimitConfig()
                        + kernel.maxActiveClusters();
            }
        }
        return sum;
    }

    public static void main(String[] arguments) throws RunnerException {
        Map<Boolean, Double> nanos = new Runner(new OptionsBuilder()
                        .include(Decoding.class.getName())
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .run().stream()
                        .collect(Collectors.toMap(
                                result -> result.getParams().getBenchmark().endsWith("presets"),
                                result -> result.getPrimaryResult().getScore()));
        double presets = requireNonNull(nanos.get(true));
        double own = requireNonNull(nanos.get(false));
        Targets targets = new Targets();
        targets.report(
                presets >= 3 * own,
                String.format(
                        Locale.ROOT,
                        "%.1f times as fast (%.0f ns a record, against %.0f ns). The target is at least 3.",
                        presets / own,
                        own,
                        presets));
        targets.exit();
    }
}
