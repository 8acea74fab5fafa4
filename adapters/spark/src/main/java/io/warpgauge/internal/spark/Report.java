package io.warpgauge.internal.spark;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.format.Spool;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What an executor sends the driver. It travels as plain bytes, so that no class loader has to know it.
 *
 * @param endsTask whether it is the last of one task
 */
record Report(String executor, Stage stage, boolean endsTask, ProfileData part) {
    private static final String KEY = "sparkReport";

    byte[] pack() throws IOException {
        return Spool.pack(part.withOrigin(
                part.origin().with(KEY, stage.id() + " " + stage.attempt() + " " + endsTask + " " + executor)));
    }

    static Report of(ProfileData unpacked) {
        Origin origin = unpacked.origin();
        Map<String, String> environment = new HashMap<>(origin.environment());
        String[] words = requireNonNull(environment.remove(KEY)).split(" ", 4);
        return new Report(
                words[3],
                new Stage(Integer.parseInt(words[0]), Integer.parseInt(words[1])),
                Boolean.parseBoolean(words[2]),
                unpacked.withOrigin(new Origin(
                        origin.name(), origin.source(), origin.required(), origin.epochOffsetNanos(), environment)));
    }
}
