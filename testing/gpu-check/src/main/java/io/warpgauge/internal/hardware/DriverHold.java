package io.warpgauge.internal.hardware;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Keeps the driver initialised. Without persistence mode it would shut the GPU down after each check, and take seconds
 * to start it for the next. The holder has no context, so the checks still find the GPU idle.
 */
final class DriverHold implements AutoCloseable {
    private final Process holder;

    DriverHold(Path bundle, Path log) throws IOException {
        // It ends with its input, and so with this process.
        holder = new ProcessBuilder(bundle.resolve("probe").toString(), "hold")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    boolean isHolding() {
        return holder.isAlive();
    }

    @Override
    public void close() {
        holder.destroyForcibly();
    }
}
