package io.warpgauge.internal.spi;

import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** One API's way to record GPU work. */
public interface Backend {
    Api api();

    /** Returns whether the user has asked for this one by adding its artifact. It loads no library. */
    default boolean isAskedFor() {
        return false;
    }

    /** Returns whether it must attach before the process first uses its API, to see all that follows. */
    default boolean attachesFirst() {
        return false;
    }

    /** Returns whether the machine appears to have a GPU, without loading any library. */
    boolean seemsPresent();

    /** Returns a kernel's name as its source has it, where this backend can tell. It loads none of a vendor's libraries. */
    default String demangle(String name) {
        return name;
    }

    /**
     * What a driver says of itself.
     *
     * @param version the newest API that it serves, as in "CUDA 13.1"
     */
    record DriverFacts(String version, List<DeviceFacts> devices) {}

    /** Checks for a driver and a device, without starting to record. */
    DriverFacts checkDriver() throws UnavailableException;

    /** Checks that the collector's library has hardware counters. Whether the driver grants them shows only on a context. */
    void checkCounters(Collector attached) throws UnavailableException;

    /** Lets sensors create what they need on a device, which is harmless only in a process that does nothing but watch. */
    default void allowOwnContexts() {}

    /** Keeps sensors from loading the program's own CUDA binding, which a program that is yet to start may want to set up. */
    default void leaveBindingsAlone() {}

    /**
     * Reads the kernels in a file, which needs no GPU.
     *
     * @param architectures what intermediate code is assembled for
     * @throws UnavailableException if a tool that it needs is missing
     */
    default CompiledCode readCompiled(
            Path file, List<String> architectures, Settings settings, Consumer<String> progress)
            throws IOException, UnavailableException {
        throw new UnavailableException(
                "this collector can't read compiled kernels", "Add io.warpgauge:warpgauge-native.");
    }

    /** Starts recording, for the life of the process. It is called at most once. */
    Collector attach(Settings settings, Detail detail) throws UnavailableException;

    /** What reads the raw page of an Nsight Compute report. */
    interface PageReader {
        ProfileData read(BufferedReader csv) throws IOException;
    }

    /** Has {@code ncu} export a report. It needs no GPU. */
    default ProfileData readNsightReport(Path report, Settings settings, PageReader reader)
            throws IOException, UnavailableException {
        throw new UnavailableException(
                "nothing here can run it",
                "Add io.warpgauge:warpgauge-native, or export it with ncu --import FILE --csv --page raw.");
    }
}
