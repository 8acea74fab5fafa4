package io.warpgauge.internal.spi;

import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one format of recording. */
public interface ProfileReader {
    /** Returns the format's name, as a message would give it: "a Kineto trace". */
    String description();

    /** Decides from the start of the decompressed file. */
    boolean recognises(FileHead head) throws IOException;

    /**
     * Reads the decompressed file. The message of an exception gives the cause alone, in one line.
     *
     * @param plainFile the same content as a file, if there is one, for a format that can't be streamed
     */
    ProfileData read(InputStream input, String name, @Nullable Path plainFile) throws IOException;

    /** Reads the file as one profile for each rank, where it holds several ranks of a distributed job. */
    default List<ProfileData> readRanks(InputStream input, String name, @Nullable Path plainFile) throws IOException {
        return List.of(read(input, name, plainFile));
    }
}
