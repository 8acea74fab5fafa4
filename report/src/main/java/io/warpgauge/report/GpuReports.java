package io.warpgauge.report;

import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.page.Report;
import io.warpgauge.internal.report.ChromeTrace;
import io.warpgauge.internal.report.ComparisonJson;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.report.DeviceReport;
import io.warpgauge.internal.report.KernelReport;
import io.warpgauge.internal.report.Markdown;
import io.warpgauge.internal.report.MemoryReport;
import io.warpgauge.internal.report.SummaryJson;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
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

    /** Returns the reports on timing, kernels, their details, memory and devices, one after another. */
    public static String full(GpuProfile profile) {
        return String.join(
                "\n\n", timing(profile), kernels(profile), kernelDetails(profile), memory(profile), device(profile));
    }

    /** Returns a profile's figures as JSON, as {@code warpgauge summary --json} prints them. */
    public static String json(GpuProfile profile) {
        return SummaryJson.of(profile).toPrettyString();
    }

    private static String section(String title, GpuProfile profile, List<String> lines) {
        ProfileData data = profile.data();
        List<String> body =
                !data.has(Capability.DEVICE_WORK) ? profile.warnings() : lines.isEmpty() ? List.of("None.") : lines;
        return Printable.of(title + " of " + data.origin().name()) + "\n" + TextReport.indented(body);
    }

    /** Returns a comparison's verdicts as a table, the worst first. */
    public static String comparison(Comparison comparison) {
        return ComparisonText.of(comparison, Integer.MAX_VALUE);
    }

    /** Returns a comparison's worst rows as Markdown, for a pull request. */
    public static String markdown(Comparison comparison) {
        return Markdown.ofComparisons(List.of(ComparisonJson.of(comparison)), List.of());
    }

    /** Writes a self-contained page with the timeline, the kernels, the sensors and the advice. */
    public static void writeHtml(GpuProfile profile, Path file) throws IOException {
        Report.of(profile).writeHtml(file);
    }

    /** Writes a Chrome trace in Kineto's schema, gzipped if the name ends in ".gz". It reads back to the same figures. */
    public static void writeChromeTrace(GpuProfile profile, Path file) throws IOException {
        ChromeTrace.write(profile.data(), file);
    }
}
