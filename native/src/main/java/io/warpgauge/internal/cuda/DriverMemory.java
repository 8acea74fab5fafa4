package io.warpgauge.internal.cuda;

import io.warpgauge.GpuDevice;
import io.warpgauge.internal.cuda.decode.HarnessFilter;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.internal.threads.Scheduler;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;

/** Used and free memory from the driver, which tells them only to a context. Making one would change the figure and the program. */
public final class DriverMemory {
    private static final Duration LIMIT = Duration.ofSeconds(5);

    /** One thread makes the calls, so that they can be kept out of profiles. */
    private static final ExecutorService THREAD = new Scheduler("warpgauge-memory");

    private static volatile boolean mayCreateContexts;

    private DriverMemory() {}

    /** For a process that does nothing but watch. The contexts last as long as it does. */
    public static void allowCreatingContexts() {
        mayCreateContexts = true;
    }

    static void read(GpuDevice device, GpuSample.Builder sample) throws IOException {
        device.memoryBytes().map(total -> sample.set(Sensor.TOTAL_MEMORY_BYTES, total));
        long[] freeAndTotal;
        try {
            freeAndTotal = Daemons.await(
                    THREAD.submit(() -> {
                        HarnessFilter.ignoreCallsOf(Bridge.currentThreadId());
                        return Bridge.memoryInfo(device.id(), mayCreateContexts);
                    }),
                    LIMIT);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("the driver did not say how much memory is free (" + e + ")", e);
        }
        if (freeAndTotal.length > 0) {
            Sensors.offer(sample, Sensor.FREE_MEMORY_BYTES, freeAndTotal[0]);
            Sensors.offer(sample, Sensor.TOTAL_MEMORY_BYTES, freeAndTotal[1]);
            Sensors.offer(sample, Sensor.USED_MEMORY_BYTES, freeAndTotal[1] - freeAndTotal[0]);
        }
    }
}
