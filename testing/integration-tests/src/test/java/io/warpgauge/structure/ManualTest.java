package io.warpgauge.structure;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual in step with the code. */
class ManualTest {
    /** The tests that hold the manual's examples. ci/check-install runs those that aren't part of this build. */
    private static final List<String> EXAMPLES = List.of(
            "testing/integration-tests/src/test/java/io/warpgauge/live/ManualExamplesTest.java",
            "sample-first/src/test/java/ModelTest.java",
            "sample-first/pom.xml",
            "sample-tests/src/test/java/io/warpgauge/offline/SpillTest.java",
            "testing/integration-tests/outside/junit4/src/test/java/example/RuleTest.java",
            "testing/integration-tests/outside/scalatest/src/test/scala/example/KernelSuite.scala");

    private static String read(String file) throws IOException {
        return Files.readString(Inputs.checkout().resolve(file));
    }

    private static List<String> groups(String regex, String text) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map((MatchResult found) -> found.group(1))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md")
                .map(Inputs.checkout()::resolve)
                .toList());
        try (Stream<Path> docs = Files.list(Inputs.checkout().resolve("docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
        }
        return pages;
    }

    private static String joined(List<Path> files) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : files) {
            text.append(Files.readString(file));
        }
        return text.toString();
    }

    @Test
    void eachExampleIsCodeThatATestRuns() throws IOException {
        String code = joined(EXAMPLES.stream().map(Inputs.checkout()::resolve).toList())
                .replaceAll("\\s", "");
        List<String> examples = groups("(?s)^```(?:java|scala|xml)\n(.*?)^```", joined(pages()));

        assertThat(examples)
                .hasSizeGreaterThan(20)
                .filteredOn(example -> !code.contains(example.replaceAll("\\s", "")))
                .isEmpty();
    }

    @Test
    void eachTypeOfTheApiIsNamed() throws IOException {
        String manual = joined(pages());
        List<String> types = new ArrayList<>();
        for (Path file : ShippedSources.all()) {
            if (file.toString().matches(".*/java/io/warpgauge/(?!internal).*\\.java")) {
                types.addAll(groups(
                        "(?<!@Internal\n)^public (?:\\w+ )*(?:class|enum|record|@?interface) (\\w+)",
                        Files.readString(file)));
            }
        }

        assertThat(types)
                .hasSizeGreaterThan(90)
                .filteredOn(type -> groups("\\b(" + type + ")\\b", manual).isEmpty())
                .isEmpty();
    }

    @Test
    void eachMessageThatIsExplainedIsOneThatTheCodeHas() throws IOException {
        String sources = joined(ShippedSources.all());
        List<String> messages = groups("^\\| `([^`]+)` \\|", read("docs/troubleshooting.md"));

        assertThat(messages).hasSizeGreaterThan(20);
        assertThat(messages).filteredOn(message -> !sources.contains(message)).isEmpty();
    }

    @Test
    void eachLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : groups("]\\((?!https?:)([^)\\s]+)\\)", Files.readString(page))) {
                String[] parts = link.split("#", -1);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
                    broken.add(page.getFileName() + ": " + link);
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return groups("^#+ (.*)", Files.readString(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
