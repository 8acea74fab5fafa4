package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The calls to one function of the driver or the runtime. A name that can never be counted must not pass for a count of zero. */
record ApiCalls(String name) {
    ApiCalls {
        name = ApiNames.plain(name);
        if (!name.matches("[a-z]+[A-Z]\\w*")) {
            throw new IllegalArgumentException("\"" + name + "\" is not the name of a function, as cudaMalloc is");
        }
        if (ApiNames.saysNothing(name)) {
            throw new IllegalArgumentException("Calls to " + name + " are not recorded, so they can't be counted");
        }
    }

    Measured<Long> countIn(GpuProfile profile) {
        ProfileData data = profile.data();
        Table calls = data.table(RowKind.API_CALL);
        return data.given(
                        Capability.API_CALLS,
                        () -> calls.rows()
                                .filter(row -> calls.name(row).equals(name))
                                .count())
                .flatMap(count -> count == 0 && !ApiNames.wouldBeRecorded(name, data.origin())
                        ? Measured.absent(
                                data.origin().api() == Api.CUDA
                                        ? "CUPTI knows no function named " + name
                                        : name + " is not known to be among the OpenCL functions that are recorded")
                        : Measured.of(count));
    }

    static List<String> commonest(GpuProfile profile) {
        Table calls = profile.data().table(RowKind.API_CALL);
        int[][] rows = calls.rowsByName();
        return IntStream.range(0, rows.length)
                .boxed()
                .sorted(Comparator.comparingInt(name -> -rows[name].length))
                .limit(Judge.MOST_ROWS)
                .map(name -> calls.names().get(name) + ": " + Units.count(rows[name].length, "call", "calls"))
                .toList();
    }
}
