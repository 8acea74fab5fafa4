package io.warpgauge.internal.analysis;

import io.warpgauge.internal.Units;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.util.ArrayList;
import java.util.List;

/** What a reader of a profile's figures must know. */
public final class Caveats {
    private Caveats() {}

    public static List<String> of(ProfileData data) {
        List<String> caveats = new ArrayList<>();
        if (!data.has(Capability.DEVICE_WORK)) {
            caveats.add("nothing was recorded: "
                    + data.require(Capability.DEVICE_WORK).reason());
        }
        data.losses().forEach(loss -> caveats.add(loss.describe()));
        long unfinished = DeviceWork.unfinished(data);
        if (unfinished > 0) {
            caveats.add(unfinished(unfinished));
        }
        if (!data.clock().isSound()) {
            caveats.add(data.clock().describe());
        }
        return List.copyOf(caveats);
    }

    public static String unfinished(long records) {
        return Units.count(records, "record is", "records are") + " unfinished, with no duration";
    }
}
