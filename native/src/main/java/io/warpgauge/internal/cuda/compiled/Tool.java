package io.warpgauge.internal.cuda.compiled;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.threads.Daemons;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of one of NVIDIA's tools, with a deadline. Closing it ends the process. */
final class Tool implements AutoCloseable {
    private final String name;
    private final Duration limit;
    private final Process process;
    private final BufferedReader output;
    private volatile boolean timedOut;
    private String complaint = "";

    /** The arguments are Warpgauge's own words: a user's file is only ever named through a link in the folder. */
    Tool(Path program, List<String> arguments, Path folder, Duration limit) throws IOException {
        name = String.valueOf(program.getFileName());
        this.limit = limit;
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), arguments.stream())
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("TMPDIR", folder.toString());
        builder.environment().put("LC_ALL", "C");
        process = builder.start();
        process.getOutputStream().close();
        output = process.inputReader(UTF_8);
        Daemons.thread("warpgauge-tool", this::watch).start();
    }

    private void watch() {
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                timedOut = true;
                kill();
            }
        } catch (InterruptedException e) {
            kill();
        }
    }

    /** Returns the next line that it prints, or null at the end. */
    @Nullable
    String line() throws IOException {
        String line = output.readLine();
        if (line != null
                && complaint.isEmpty()
                && line.startsWith(name + " ")
                && line.matches(".*(\\b(error|fatal)\\s+:|does not contain device code).*")) {
            complaint = line.replaceAll("\\s+", " ");
        }
        return line;
    }

    /**
     * Waits for its end, once its output has been read.
     *
     * @return false if it found no device code
     * @throws IOException if it failed for another reason
     */
    boolean finish() throws IOException {
        try {
            int status = process.waitFor();
            if (timedOut) {
                throw new IOException(name + " didn't finish in " + limit.toSeconds()
                        + " s. Raise warpgauge.toolTimeoutSeconds if it needs longer");
            }
            if (status != 0 && !complaint.contains("does not contain device code")) {
                throw new IOException(complaint.isEmpty() ? name + " ended with status " + status : complaint);
            }
            return status == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait for " + name + " was interrupted");
        }
    }

    private void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() throws IOException {
        if (process.isAlive()) {
            kill();
        }
        output.close();
    }

    BufferedReader output() {
        return output;
    }

    static void deleteFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(each -> each.toFile().delete());
        }
    }
}
