package io.warpgauge.internal.cli;

import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Stands in for a process: a signal that would end this JVM goes to the process, whose exit status becomes this JVM's. */
final class RecordedProcess {
    interface Afterwards {
        void run(int status) throws IOException;
    }

    private RecordedProcess() {}

    static int run(ProcessBuilder builder, Afterwards afterwards) throws IOException {
        Process process = builder.start();
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Thread relay = Daemons.thread("warpgauge-signal", () -> {
            process.toHandle().destroy();
            Runtime.getRuntime().halt(status.join());
        });
        Runtime.getRuntime().addShutdownHook(relay);
        int own = process.onExit().join().exitValue();
        try {
            afterwards.run(own);
            return own;
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(relay);
            } catch (IllegalStateException signalled) {
                status.complete(own);
            }
        }
    }
}
