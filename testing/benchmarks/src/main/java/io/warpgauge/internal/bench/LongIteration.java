package io.warpgauge.internal.bench;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.samples.opencl.OpenCl;
import io.warpgauge.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import org.jocl.cl_kernel;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One JMH iteration of ten million CUDA or OpenCL launches under {@code -prof gpu}, in a heap that is small and already resident. */
@State(Scope.Benchmark)
public class LongIteration {
    private static final int MILLION = 1_000_000;
    private static final int MILLIONS = 10;
    /** Compiler arenas and spare buffers come and go. A leak of two bytes a launch would pass this. */
    private static final double FLAT_MEBIBYTES = 16;

    @Param("")
    public String log = "";

    @Benchmark
    public void launch() throws IOException {
        Runnable million = Settings.current().given(Setting.API).orElse(Api.CUDA) == Api.OPENCL
                ? onOpenCl()
                : () -> Simulator.launch("k", 10, MILLION);
        for (int i = 0; i < MILLIONS; i++) {
            million.run();
            Files.write(
                    Path.of(log),
                    Files.readAllLines(Path.of("/proc/self/status")).stream()
                            .filter(line -> line.startsWith("RssAnon"))
                            .toList(),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    private static Runnable onOpenCl() {
        OpenCl cl = new OpenCl();
        cl_kernel spin = OpenClLaunches.spin(cl, 0);
        return () -> {
            for (int i = 1; i <= MILLION; i++) {
                cl.launch(spin, 1, 1);
                // The runtime's own queue has no bound.
                if (i % 1000 == 0) {
                    cl.finish();
                }
            }
        };
    }

    public static void main(String[] arguments) throws IOException, RunnerException {
        Targets targets = new Targets();
        for (String detail : List.of("lean", "full")) {
            Path log = Path.of(arguments[0], detail + ".txt");
            RunResult result = new Runner(new OptionsBuilder()
                            .include(LongIteration.class.getName())
                            .param("log", log.toString())
                            .addProfiler("gpu", "required=true;detail=" + detail)
                            .mode(Mode.SingleShotTime)
                            .warmupIterations(0)
                            .measurementIterations(1)
                            .forks(1)
                            .jvmArgs("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
                            .verbosity(VerboseMode.SILENT)
                            .shouldFailOnError(true)
                            .build())
                    .runSingle();
            double launches = requireNonNull(result.getSecondaryResults().get("gpu.launches.norm"))
                    .getScore();
            double[] mebibytes = Files.readAllLines(log).stream()
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .toArray();
            double growth = mebibytes[MILLIONS - 1] - mebibytes[1];
            targets.report(
                    launches == MILLIONS * MILLION && growth < FLAT_MEBIBYTES,
                    String.format(
                            Locale.ROOT,
                            "%,.0f launches counted in %s detail; resident memory moved by %+.1f MiB from the second million to the last. The target is all, and under %.0f.",
                            launches,
                            detail,
                            growth,
                            FLAT_MEBIBYTES));
        }
        targets.exit();
    }
}
