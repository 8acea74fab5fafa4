package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.harness.Command;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code record --pid}, on a JVM that launches without pause. Each of its kernels lasts a nanosecond longer than the last. */
@Tag("slow")
class AttachTest {
    private static final Path JAR = Inputs.checkout().resolve("cli/target/warpgauge.jar");

    @TempDir
    Path folder;

    private Process server;

    private void serve(String knobs, String... options) throws IOException {
        List<String> words = new ArrayList<>(RecordTest.program("serve"));
        words.addAll(1, List.of(options));
        server = Command.of(words).onSimulator(knobs).start();
        assertThat(server.inputReader().lines().anyMatch("serving"::equals)).isTrue();
    }

    @AfterEach
    void itIsUnharmed() throws Exception {
        try {
            assertThat(server.isAlive()).isTrue();
            server.getOutputStream().write('\n');
            server.getOutputStream().close();
            assertThat(server.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(server.exitValue()).isZero();
        } finally {
            server.destroyForcibly();
        }
    }

    private Command record(String duration, Object... more) {
        return Command.java(
                "-jar", JAR, "record", "--pid", server.pid(), "--duration", duration, "-o", folder, List.of(more));
    }

    private Command.Result capture(Object... more) throws Exception {
        return record("1200ms", more).run();
    }

    private GpuProfile captured() throws IOException {
        GpuProfile profile = GpuProfile.read(folder.resolve("profiles/jvm-" + PlainProgram.class.getName() + ".json"
                + (Files.exists(folder.resolve("profiles/jvm-" + PlainProgram.class.getName() + ".json"))
                        ? ""
                        : ".gz")));
        long[] nanos = profile.events(KernelEvent.class).stream()
                .mapToLong(kernel -> kernel.duration().get().toNanos())
                .toArray();
        assertThat(nanos).hasSizeGreaterThan(1000);
        assertThat(IntStream.range(1, nanos.length).filter(i -> Math.floorMod(nanos[i] - nanos[i - 1], 1000) != 1))
                .as("launches after a gap")
                .isEmpty();
        assertThat(profile.warnings()).isEmpty();
        assertThat(profile.leakedBytes().get()).isZero();
        return profile;
    }

    private long liveHeapBytes() throws Exception {
        String histogram = Command.of(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd"), server.pid(), "GC.class_histogram")
                .run()
                .succeeded()
                .output()
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    @Test
    void twoCapturesAreEachRightAndNothingIsKeptBetweenThem() throws Exception {
        serve("");

        assertThat(capture().succeeded().output()).contains("stay loaded");
        GpuProfile first = captured();
        long before = liveHeapBytes();
        Thread.sleep(3000);
        assertThat(liveHeapBytes() - before)
                .as("after some 100,000 more launches")
                .isLessThan(300_000);
        capture("--call-sites").succeeded();
        GpuProfile second = captured();

        List<KernelEvent> earlier = first.events(KernelEvent.class);
        KernelEvent later = second.events(KernelEvent.class).get(10);
        assertThat(later.startNanos().get()
                        - earlier.get(earlier.size() - 1).startNanos().get())
                .isGreaterThan(3_000_000_000L);
        assertThat(first.callSite(earlier.get(10)).isPresent()).isFalse();
        assertThat(second.events(KernelEvent.class).stream()
                        .map(launch -> second.callSite(launch).orElse("none"))
                        .dropWhile("none"::equals))
                .as("all but the launches that were under way as it began")
                .hasSizeGreaterThan((int) (second.launchCount().get() * 95 / 100))
                .allMatch(site -> site.matches(".*(PlainProgram.main|garbage collection).*"));
        assertThat(Comparison.of(first, second).structure())
                .as("counts of a time that was cut by the clock")
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCaptureEndsWithItsCommand(boolean killed) throws Exception {
        serve("");
        Process command = record("1h").start();
        while (spooledBytes() < 30_000) {
            assertThat(command.isAlive()).isTrue();
            Thread.sleep(50);
        }
        assertThat(
                        killed
                                ? command.toHandle().destroyForcibly()
                                : command.toHandle().destroy())
                .isTrue();
        command.waitFor();
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (killed && Command.java("-jar", JAR, "record", "-o", folder).run().status() != 0) {
            assertThat(System.nanoTime()).isLessThan(deadline);
        }
        captured();
    }

    private long spooledBytes() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).max().orElse(0);
        } catch (UncheckedIOException removedMeanwhile) {
            return 0;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "otherSubscriber, -Xmx64m, CUPTI",
        "'', -XX:+DisableAttachMechanism, attaching was refused",
        "'', -Xrs -XX:+DisableAttachMechanism -XX:-UsePerfData, doesn't listen"
    })
    void aRefusalSaysWhy(String knobs, String options, String why) throws Exception {
        serve(knobs, options.split(" ", -1));

        Command.Result result = capture();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.output()).contains("Can't record process " + server.pid(), why);
    }

    @Test
    void whatIsNoJvmGetsNoSignal() throws Exception {
        server = Command.of("head", "-1").start();

        assertThat(capture().output()).contains("it is not a JVM");
    }
}
