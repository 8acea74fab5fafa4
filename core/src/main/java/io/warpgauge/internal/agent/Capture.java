package io.warpgauge.internal.agent;

import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One recording of a JVM that was already running. The request is a file, since what can be passed on attaching is short. */
public final class Capture {
    private static final String MILLIS = "millis";
    private static final AtomicReference<@Nullable ProgramRecording> LAST = new AtomicReference<>();

    private Capture() {}

    /** Writes a request into the folder that is to get the spool. It carries this process's settings. */
    public static Path request(Path spools, Duration duration, Map<String, String> overrides) throws IOException {
        Properties request = new Properties();
        for (Setting<?> setting : Setting.all()) {
            Optional.ofNullable(System.getenv(setting.environmentVariable()))
                    .ifPresent(value -> request.put(setting.key(), value));
        }
        request.putAll(Settings.systemProperties());
        request.putAll(overrides);
        request.put(MILLIS, Long.toString(duration.toMillis()));
        Path file = spools.resolve("request").toAbsolutePath();
        WholeFiles.write(file, output -> request.store(output, null));
        return file;
    }

    /** Whoever asked for a capture locks its request for as long as they wait. The system frees it if they are killed. */
    private static boolean isHeld(Path request) {
        try (FileChannel channel = FileChannel.open(request)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (IOException removed) {
            return false;
        }
    }

    /** Starts a capture, and returns why it didn't, or an empty text. */
    static synchronized String start(String file) {
        try (InputStream input = Files.newInputStream(Path.of(file))) {
            Properties request = new Properties();
            request.load(input);
            Duration duration = Duration.ofMillis(Long.parseLong(String.valueOf(request.remove(MILLIS))));
            Settings settings = Settings.load(
                    request.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, request::getProperty)));
            ProgramRecording last = LAST.get();
            if (last != null && last.isRecording()) {
                return "another capture of it is still running";
            }
            Gpu.backend(settings).leaveBindingsAlone();
            Gpu gpu = Gpu.attachAgain(settings);
            if (!gpu.collector().isPresent()) {
                return gpu.collector().reason();
            }
            if (last == null) {
                Daemons.firstAtExit(
                        "warpgauge-capture-exit",
                        () -> Optional.ofNullable(LAST.get()).ifPresent(ProgramRecording::end));
            }
            LAST.set(ProgramRecording.capture(
                    gpu, settings, Path.of(file).resolveSibling(""), duration, () -> isHeld(Path.of(file))));
            return "";
        } catch (IOException | UnavailableException | IllegalArgumentException | IllegalStateException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
