package io.warpgauge.internal.cli;

import io.warpgauge.internal.agent.AgentOptions;
import io.warpgauge.internal.agent.JvmSpool;
import io.warpgauge.internal.agent.RecordingFolder;
import io.warpgauge.internal.page.Recorder;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Shell;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge record}. Standard output is the program's, so all that this says goes to standard error. */
@Command(
        name = "record",
        description = "Records the GPU work of each JVM that a command starts, or of one that is running.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class RecordCommand implements Callable<Integer> {
    /** A signal to the whole group can end a script before the JVM that it started has saved its work. */
    private static final long STRAGGLERS_NANOS = TimeUnit.SECONDS.toNanos(5);

    @Spec
    CommandSpec spec;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Where the profiles and the report go (default: warpgauge-recording).")
    Path output = Path.of("warpgauge-recording");

    @Option(
            names = "--skip",
            paramLabel = "TIME",
            description = "Leave out this much of each JVM's start, as in 500ms, 30s or 5m.")
    String skip = "0s";

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "Stop recording after this long. The program goes on.")
    @Nullable
    String duration;

    @Option(names = "--range", paramLabel = "NAME", description = "Keep only the work of this NVTX range or GpuRange.")
    @Nullable
    String range;

    @Option(
            names = "--pid",
            paramLabel = "PID",
            description = "In place of a command, a JVM that is using CUDA. It needs --duration, and goes on running.")
    @Nullable
    Long pid;

    @Option(names = "--call-sites", description = "Record the Java stack behind each call, for flame graphs.")
    boolean callSites;

    @Parameters(
            paramLabel = "COMMAND",
            description = "What to run. Without one, it finishes what an interrupted recording left in DIR.")
    List<String> command = new ArrayList<>();

    @Override
    @SuppressWarnings("try") // after a signal, the JVM halts before this returns
    public Integer call() throws IOException, URISyntaxException {
        Duration skipped = AgentOptions.time("--skip", skip);
        Optional<Duration> lasting = Optional.ofNullable(duration).map(time -> AgentOptions.time("--duration", time));
        // A wrong setting is told here, and not by each JVM.
        Settings.current();
        RunningJvm running = pid == null ? null : runningJvm(pid, skipped, lasting);
        boolean onlyFinishes = command.isEmpty() && running == null;
        if (onlyFinishes && !Files.isDirectory(output)) {
            throw noCommand();
        }
        try (Recorder recorder = Recorder.join(output, RecordingFolder.PREFIX)) {
            RecordingEnd end = new RecordingEnd(
                    output,
                    recorder,
                    Optional.ofNullable(range),
                    spec.commandLine().getErr());
            List<JvmSpool> unfinished = Stream.concat(
                            recorder.abandoned().stream().flatMap(folder -> JvmSpool.in(folder).stream()),
                            JvmSpool.in(output).stream().filter(spool -> !spool.isRunning()))
                    .toList();
            if (unfinished.stream().anyMatch(JvmSpool::isRunning)) {
                throw new IOException(output
                        + " holds the recording of a JVM that is still running. Use another folder, or once that JVM has ended, finish it with: warpgauge record -o "
                        + Shell.quoted(output));
            }
            if (onlyFinishes) {
                if (unfinished.isEmpty()) {
                    throw noCommand();
                }
                end.save(unfinished, 0);
                return 0;
            }
            if (!unfinished.isEmpty()) {
                throw new IOException(output
                        + " holds a recording that isn't finished. Use another folder, or finish it with: warpgauge record -o "
                        + Shell.quoted(output));
            }
            if (running != null) {
                capture(running, lasting.orElseThrow(), recorder, end);
                return 0;
            }
            requireAgentSupport();
            ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
            if (callSites) {
                builder.environment().put(Setting.CALL_SITES.environmentVariable(), "true");
            }
            new AgentOptions(recorder.spools(), skipped, lasting, Optional.ofNullable(range), false)
                    .applyTo(builder, agentJar());
            return RecordedProcess.run(builder, status -> {
                long start = System.nanoTime();
                while (JvmSpool.in(recorder.spools()).stream().anyMatch(JvmSpool::isRunning)
                        && System.nanoTime() - start < STRAGGLERS_NANOS) {
                    LockSupport.parkNanos(20_000_000);
                }
                end.save(JvmSpool.in(recorder.spools()), status);
                recorder.close();
            });
        }
    }

    /** A signal ends the capture early, and this JVM stays until it is saved. */
    private void capture(RunningJvm running, Duration time, Recorder recorder, RecordingEnd end)
            throws IOException, URISyntaxException {
        AtomicBoolean signalled = new AtomicBoolean();
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(Daemons.thread("warpgauge-signal", () -> {
            signalled.set(true);
            done.join();
        }));
        try (recorder) {
            running.capture(
                    agentJar(),
                    recorder.spools(),
                    time,
                    callSites ? Map.of(Setting.CALL_SITES.key(), "true") : Map.of(),
                    signalled::get);
            end.save(JvmSpool.in(recorder.spools()), 0);
            spec.commandLine()
                    .getErr()
                    .println("[warpgauge] The agent and CUPTI stay loaded in process " + pid
                            + " until it ends. CUPTI goes on tracing there, and its records are discarded.");
        } finally {
            done.complete(true);
        }
    }

    private RunningJvm runningJvm(long id, Duration skipped, Optional<Duration> lasting) throws IOException {
        if (!command.isEmpty() || !skipped.isZero() || lasting.isEmpty()) {
            throw new IllegalArgumentException("With --pid, give --duration, and no command or --skip");
        }
        if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw new IOException(
                    "This Java runtime can't attach, as it lacks the module jdk.attach. Run warpgauge with a JDK");
        }
        return new RunningJvm(id);
    }

    private static IllegalArgumentException noCommand() {
        return new IllegalArgumentException(
                "Give a command to record, as in: warpgauge record -o DIR -- java -jar app.jar");
    }

    /** A runtime that jlink made without this module refuses to start at all. */
    private void requireAgentSupport() {
        Path java = Path.of(command.get(0));
        if (java.endsWith("bin/java")
                && Files.exists(java.resolveSibling("../lib/libjava.so"))
                && !Files.exists(java.resolveSibling("../lib/libinstrument.so"))) {
            throw new IllegalArgumentException(java + " can't be recorded, as it " + RecordingEnd.NO_INSTRUMENT);
        }
    }

    private static Path agentJar() throws IOException, URISyntaxException {
        Path jar = Path.of(Main.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .resolveSibling("warpgauge-agent.jar");
        if (!Files.isRegularFile(jar)) {
            throw new IOException("Can't read " + jar + ": it must be beside warpgauge.jar, as it is in the package");
        }
        return jar;
    }
}
