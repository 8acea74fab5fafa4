package io.warpgauge.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.io.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file with its style, script and data inside. Names reach the page only as JSON, and the script sets them only as text. */
final class HtmlPage {
    private static final List<String> STYLES = List.of("page.css", "timeline.css", "flame.css", "trend.css");
    private static final List<String> SCRIPTS = List.of(
            "elements.js",
            "address.js",
            "names.js",
            "table.js",
            "plot.js",
            "spans.js",
            "lanes.js",
            "viewport.js",
            "painter.js",
            "readout.js",
            "gestures.js",
            "keyboard.js",
            "timeline.js",
            "explanations.js",
            "roofline.js",
            "calltree.js",
            "flame.js",
            "view.js",
            "comparison.js",
            "age.js",
            "result.js",
            "list.js",
            "trend.js",
            "page.js");
    /** Browsers slow down on larger pages. Failed tests get their share first. */
    private static final long MOST_VIEW_BYTES = 64L << 20;

    /** Gives a profile's view when it is needed, or nothing if it has no work. */
    interface View {
        byte[] load() throws IOException;
    }

    private record Entry(
            SavedResult result, String source, @Nullable View view) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> overviews = new ArrayList<>();
    private String trend = "null";

    void add(SavedResult result, String source, @Nullable View view) {
        entries.add(new Entry(result, source, view));
    }

    /** Adds a view of several entries, which comes before them and is no result of its own. */
    void addOverview(SavedResult heading, View view) {
        overviews.add(new Entry(heading, "", view));
    }

    void setTrend(String json) {
        trend = json;
    }

    List<SavedResult> results() {
        return entries.stream().map(Entry::result).toList();
    }

    void write(Path file) throws IOException {
        WholeFiles.write(file, this::write);
    }

    void write(OutputStream output) throws IOException {
        copy("head.html", output);
        print("<style>\n", output);
        for (String style : STYLES) {
            copy(style, output);
        }
        print("</style>\n", output);
        writeData(output);
        print("<script>\n'use strict';\n", output);
        for (String script : SCRIPTS) {
            copy(script, output);
        }
        print("</script>\n</body>\n</html>\n", output);
    }

    private void writeData(OutputStream output) throws IOException {
        long viewBytes = 0;
        for (boolean failed : new boolean[] {true, false}) {
            for (Entry entry :
                    Stream.concat(overviews.stream(), entries.stream()).toList()) {
                if (entry.result().failed() == failed) {
                    data(
                            overviews.contains(entry) ? "overview" : "result",
                            entry.result().json().getBytes(UTF_8),
                            output);
                    if (!entry.source().isEmpty()) {
                        data("source", entry.source().getBytes(UTF_8), output);
                    }
                    View view = entry.view();
                    if (view != null) {
                        byte[] json = viewBytes > MOST_VIEW_BYTES ? "null".getBytes(UTF_8) : view.load();
                        viewBytes += json.length;
                        data("view", json, output);
                    }
                }
            }
        }
        data("trend", trend.getBytes(UTF_8), output);
    }

    /** In JSON, "&lt;" can only be inside a string, where its escape keeps the element from ending. */
    private static void data(String role, byte[] json, OutputStream output) throws IOException {
        print("<script type=\"application/json\" class=\"", output);
        print(role, output);
        print("\">", output);
        int from = 0;
        for (int i = 0; i < json.length; i++) {
            if (json[i] == '<') {
                output.write(json, from, i - from);
                print("\\u003c", output);
                from = i + 1;
            }
        }
        output.write(json, from, json.length - from);
        print("</script>\n", output);
    }

    private static void print(String text, OutputStream output) throws IOException {
        output.write(text.getBytes(UTF_8));
    }

    private static void copy(String resource, OutputStream output) throws IOException {
        try (InputStream input = requireNonNull(HtmlPage.class.getResourceAsStream(resource), resource)) {
            input.transferTo(output);
        }
    }
}
