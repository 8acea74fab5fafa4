package io.warpgauge.internal.cli;

import io.warpgauge.internal.report.TextTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One line on a terminal that says how far long work has got. It is erased at the end, and nothing is written elsewhere. */
final class Progress implements AutoCloseable {
    private static final String ERASE = "\r\033[K";
    private static final int WIDEST = 78;

    private final boolean terminal = isTerminal(2);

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

    void show(String step) {
        if (terminal) {
            String line = TextTable.printable(step);
            System.err.print(ERASE + line.substring(0, Math.min(line.length(), WIDEST)));
            System.err.flush();
        }
    }

    @Override
    public void close() {
        show("");
    }
}
