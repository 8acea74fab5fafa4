package io.warpgauge.internal.cli;

import io.warpgauge.internal.io.Reading;
import io.warpgauge.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One line on a terminal that says how far long work has got. It is erased at the end, and nothing is written elsewhere. */
final class Progress implements AutoCloseable, Reading.Watcher {
    private static final String ERASE = "\r\033[K";
    private static final int WIDEST = 78;

    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final boolean terminal = isTerminal(2);
    private long dueNanos = System.nanoTime() + QUIET_NANOS;
    private boolean showing;

    /** From JDK 22 there is a console even when the output is a pipe. */
    static boolean isTerminal(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                            .toString()
                            .matches("/dev/(pts/|tty).*")
                    && !"dumb".equals(System.getenv("TERM"));
        } catch (IOException | UnsupportedOperationException notLinux) {
            return false;
        }
    }

    synchronized void show(String step) {
        if (terminal) {
            String line = Printable.of(step);
            System.err.print(ERASE + line.substring(0, Math.min(line.length(), WIDEST)));
            System.err.flush();
            showing = !line.isEmpty();
        }
    }

    /** A command that is soon done shows nothing. */
    @Override
    public synchronized void advanced(Supplier<String> step) {
        if (terminal && System.nanoTime() - dueNanos >= 0) {
            dueNanos = System.nanoTime() + STEP_NANOS;
            show(step.get());
        }
    }

    @Override
    public synchronized void ended() {
        if (showing) {
            show("");
        }
    }

    @Override
    public void close() {
        ended();
    }
}
