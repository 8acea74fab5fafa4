package io.warpgauge.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.history.HistoryFile;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.report.Markdown;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A page or a summary of any output folders and recordings. */
public final class Report {
    private static final int DEEPEST = 6;

    private final HtmlPage page = new HtmlPage();
    private final Ranks ranks = new Ranks();
    private final List<Recorded> recordings = new ArrayList<>();

    private final Map<Path, List<SavedResult>> byFolder = new HashMap<>();

    private interface Recorded {
        ProfileData read() throws IOException;
    }

    /** Returns the report of several machines' results, or with a trend that of the last run in a series. */
    public static Report of(List<Path> inputs, boolean trend) throws IOException {
        Report report = new Report();
        for (Path input : trend ? inputs.subList(inputs.size() - 1, inputs.size()) : inputs) {
            if (!HistoryFile.isHistory(input)) {
                report.add(input, inputs.size() > 1);
            } else if (!trend) {
                throw new IOException(input + " is a history. Give --trend to plot it");
            }
        }
        if (!trend && inputs.size() == 2 && report.recordings.size() == 2) {
            report.addDifference();
        }
        if (trend) {
            report.page.setTrend(RunReader.trend(inputs).json().toString());
        }
        return report;
    }

    /** Returns the report of a comparison of two recordings, with each of them. */
    public static Report ofDifference(ProfileData old, ProfileData now, Comparison comparison) throws IOException {
        Report report = new Report();
        report.setDifference(old, now, List.of(comparison));
        report.add(old, quoted(Path.of("old")));
        report.add(now, quoted(Path.of("new")));
        return report;
    }

    /** Two ranks of one job are no old and new. */
    private void addDifference() throws IOException {
        ProfileData old = recordings.get(0).read();
        ProfileData now = recordings.get(1).read();
        if (Objects.equals(
                        old.origin().environment().get(Origin.RANK),
                        now.origin().environment().get(Origin.RANK))
                && CallTree.namesCallers(Baseline.callersOf(old, now))) {
            setDifference(old, now, List.of());
        }
    }

    private void setDifference(ProfileData old, ProfileData now, List<Comparison> comparisons) throws IOException {
        ObjectNode view = JsonNodeFactory.instance
                .objectNode()
                .set("difference", FlameJson.ofDifference(Baseline.callersOf(old, now)));
        page.addOverview(
                SavedResult.of(
                        new TestResult(
                                "difference",
                                old.origin().name().equals(now.origin().name())
                                        ? now.origin().name() + ", old and new"
                                        : "From " + old.origin().name() + " to "
                                                + now.origin().name(),
                                TestResult.Status.RECORDED,
                                "",
                                "",
                                comparisons),
                        null),
                () -> view.toString().getBytes(UTF_8));
    }

    public static Report of(GpuProfile profile) throws IOException {
        Report report = new Report();
        report.add(profile.data(), "");
        return report;
    }

    private void add(Path input, boolean amongOthers) throws IOException {
        List<Path> results = Files.isDirectory(input)
                ? filesIn(input, OutputFolder.RESULTS).stream()
                        .filter(file ->
                                Files.exists(file.resolveSibling("../" + OutputFolder.PROFILES)) || isResult(file))
                        .toList()
                : List.of();
        boolean several =
                amongOthers || results.stream().map(Path::getParent).distinct().count() > 1;
        for (Path file : results) {
            Path folder = requireNonNull(file.getParent()).resolveSibling("");
            SavedResult result = SavedResult.read(file);
            byFolder.computeIfAbsent(folder, unused -> new ArrayList<>()).add(result);
            Path profile = new OutputFolder(folder).profileFile(result.key());
            page.add(
                    result,
                    several ? quoted(folder) : "",
                    Files.exists(profile) ? () -> view(ProfileFiles.read(profile)) : null);
            if (Files.exists(profile)) {
                recordings.add(() -> ProfileFiles.read(profile));
            }
            ranks.addIfJvm(result, profile, several ? folder.toString() : "");
        }
        if (results.isEmpty()) {
            for (ProfileData data : ProfileFiles.readAll(recordingsOf(input))) {
                add(data, amongOthers ? quoted(input) : "");
                recordings.add(() -> data);
                ranks.add(data, amongOthers ? input.toString() : "");
            }
        }
    }

    private static boolean isResult(Path file) {
        try {
            // An empty one may have been a failed test's, which must not drop out unnoticed.
            return Files.size(file) == 0 || ProfileFiles.statesFormat(file, TestResult.FORMAT);
        } catch (IOException reportedWhenItIsRead) {
            return true;
        }
    }

    /** Returns the JSON files that are directly in a folder of this name, wherever under the root that is. */
    static List<Path> filesIn(Path root, String folder) throws IOException {
        return WholeFiles.under(root, DEEPEST).stream()
                .filter(file -> requireNonNull(file.getParent()).endsWith(folder)
                        && (file.toString().endsWith(".json") || file.toString().endsWith(".json.gz")))
                .toList();
    }

    private static Path recordingsOf(Path input) {
        return Files.isDirectory(input.resolve(OutputFolder.PROFILES)) ? input.resolve(OutputFolder.PROFILES) : input;
    }

    private void add(ProfileData data, String source) throws IOException {
        String name = data.origin().name();
        page.add(
                SavedResult.of(
                        new TestResult(
                                name, name, TestResult.Status.RECORDED, "", DeviceWork.gpuNames(data), List.of()),
                        GpuProfile.fromData(data)),
                source,
                () -> view(data));
    }

    private static String quoted(Path source) {
        return JsonNodeFactory.instance.textNode(source.toString()).toString();
    }

    private static byte[] view(ProfileData data) throws IOException {
        ByteArrayOutputStream view = new ByteArrayOutputStream();
        if (DeviceWork.count(data) > 0) {
            ProfileView.write(GpuProfile.fromData(data), view);
        }
        return view.toByteArray();
    }

    public void writeHtml(Path file) throws IOException {
        ranks.showOn(page);
        page.write(file);
    }

    public String markdown() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        List<JsonNode> results = new ArrayList<>();
        for (SavedResult result : page.results()) {
            results.add(mapper.readTree(result.json()));
        }
        long earlier = byFolder.values().stream()
                .mapToLong(each -> SavedResult.earlierAmong(each).size())
                .sum();
        return Markdown.ofResults(results)
                + (earlier == 0
                        ? ""
                        : "\n\nThis includes " + Units.count(earlier, "result", "results")
                                + " from earlier runs, which may be of other code.");
    }
}
