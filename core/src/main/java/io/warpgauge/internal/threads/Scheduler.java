package io.warpgauge.internal.threads;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * One background thread for repeated jobs, which go on after a moment of full heap. A pool's thread allocates while it waits
 * for its next job, and the pool tries only once to replace one that died of that.
 */
public class Scheduler extends ScheduledThreadPoolExecutor {
    /** Makes a scheduler whose thread has this name. A cancelled job leaves its queue at once. */
    public Scheduler(String name) {
        super(1);
        setThreadFactory(worker -> Daemons.thread(name, () -> work(worker)));
        setRemoveOnCancelPolicy(true);
        // A wait with no limit would start the JDK's common pool, before a recorded program has set its size.
        setKeepAliveTime(1, TimeUnit.DAYS);
        allowCoreThreadTimeOut(true);
    }

    private void work(Runnable worker) {
        try {
            worker.run();
        } catch (OutOfMemoryError full) {
            while (!replaceWorker()) {
                Daemons.waitForHeap();
            }
        }
    }

    private boolean replaceWorker() {
        try {
            prestartCoreThread();
            return true;
        } catch (OutOfMemoryError stillFull) {
            return false;
        }
    }
}
