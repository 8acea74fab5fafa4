package io.warpgauge.internal.cuda.nvml;

import java.util.Optional;

/** A way to call NVML. Each status is NVML's, and the caller first makes sure that the library has the function. */
interface Binding {
    /** NVML's handle for a board or a MIG instance. One thread uses it at a time. */
    interface Device {
        /** Returns the board that holds this MIG instance, if it is one. */
        Optional<Device> board();

        /** Puts the values of the query's sensors into the array, in order, and returns the status. */
        int read(Query query, long[] values);
    }

    int init();

    Optional<Device> byUuid(String uuid);
}
