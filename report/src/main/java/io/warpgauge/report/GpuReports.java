package io.warpgauge.report;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.Access;
import io.warpgauge.internal.report.DeviceReport;
import io.warpgauge.internal.report.KernelReport;
import io.warpgauge.internal.report.MemoryReport;
import io.warpgauge.internal.report.SummaryJson;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.report.TextTable;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.util.List;

/** Reports on a profile. The texts are for people, and their layout may change; the JSON's keys don't. */
public final class GpuReports {
    private GpuReports() {}

    /** Returns busy and idle time, and the times of every kernel, copy direction and range. */
    public static String timing(GpuProfile profile) {
        return TextReport.of(profile, Integer.MAX_VALUE);
    }

    /** Returns a row for each kernel: occupancy, waves, declared bandwidth, and any hardware counters. */
    public static String kernels(GpuProfile profile) {
        return section("Kernel metrics", profile, KernelReport.brief(profile, Integer.MAX_VALUE));
    }

    /** Returns all that is known of each kernel, by launch shape, with the reason for each absent figure. */
    public static String kernelDetails(GpuProfile profile) {
        return section("Kernel details", profile, KernelReport.detailed(profile));
    }

    /** Returns the devices' properties and their sensors' statistics. */
    public static String device(GpuProfile profile) {
        return section("Devices", profile, DeviceReport.of(profile));
    }

    /** Returns the declared buffers, with the peak and the leaks. */
    public static String memory(GpuProfile profile) {
        return section("Memory", profile, MemoryReport.of(profile));
    }

    /** Returns all the others together. */
    public static String full(GpuProfile profile) {
        return String.join(
                "\n\n", timing(profile), kernels(profile), kernelDetails(profile), memory(profile), device(profile));
    }

    /** Returns the same figures as JSON, as {@code warpgauge summary --json} prints them. */
    public static String json(GpuProfile profile) {
        return SummaryJson.of(profile).toPrettyString();
    }

    private static String section(String title, GpuProfile profile, List<String> lines) {
        ProfileData data = Access.get().data(profile);
        List<String> body =
                !data.has(Capability.DEVICE_WORK) ? profile.warnings() : lines.isEmpty() ? List.of("None.") : lines;
        return TextTable.printable(title + " of " + data.origin().name()) + "\n" + TextReport.indented(body);
    }
}
