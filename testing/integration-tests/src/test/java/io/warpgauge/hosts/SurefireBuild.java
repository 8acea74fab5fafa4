package io.warpgauge.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A Maven build whose modules each run some of this module's classes under real Surefire, with one framework and no other. */
final class SurefireBuild {
    /**
     * One module.
     *
     * @param framework a dependency's group, artifact and version, with colons between
     * @param adapter the part of the name of Warpgauge's jar for it
     * @param tests what Surefire's {@code -Dtest} would be
     */
    record Module(String name, String framework, String adapter, String tests) {}

    static final String JUPITER =
            "org.junit.jupiter:junit-jupiter:" + Test.class.getPackage().getImplementationVersion();
    static final String JUNIT_4 = "junit:junit:4.13.2";
    static final String TESTNG = "org.testng:testng:7.12.0";

    static final String SHARED = "warpgauge-(core|native|assertions|report|harness|simulator)-.*SNAPSHOT\\.jar"
            + "|(jackson-(core|databind|annotations)|commons-(statistics|numbers|rng)|assertj-core|opentest4j)-.*";

    private final Path root;
    private final String version;

    SurefireBuild(Path root, String version, List<Module> modules) throws IOException {
        this.root = root;
        this.version = version;
        write(
                root,
                "all",
                "<packaging>pom</packaging><modules>"
                        + modules.stream()
                                .map(module -> "<module>" + module.name + "</module>")
                                .collect(Collectors.joining())
                        + "</modules>");
        for (Module module : modules) {
            String[] framework = module.framework.split(":", -1);
            write(root.resolve(module.name), module.name, """
                    <dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>test</scope></dependency></dependencies>
                    <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>%s</version><configuration>
                      <testClassesDirectory>%s</testClassesDirectory>
                      <test>%s</test>%s

                      <additionalClasspathElements>%s</additionalClasspathElements>
                    </configuration></plugin></plugins></build>
                    """.formatted(
                    framework[0],
                    framework[1],
                    framework[2],
                    version,
                    Path.of("target/test-classes").toAbsolutePath(),
                    module.tests,
                    // TestNG reruns by itself, and Surefire's reporter breaks if it is asked to as well.
                    module.framework.equals(TESTNG) ? "<rerunFailingTestsCount>0</rerunFailingTestsCount>" : "",
                    jars(module).map(jar -> "<element>" + jar + "</element>").collect(Collectors.joining())));
        }
    }

    private static Stream<String> jars(Module module) throws IOException {
        return Stream.of(Files.readString(Path.of("target/classpath")).split(":", -1))
                .filter(jar -> new File(jar).getName().matches(SHARED + "|warpgauge-" + module.adapter + "-.*"));
    }

    private static void write(Path folder, String name, String body) throws IOException {
        Files.writeString(
                Files.createDirectories(folder).resolve("pom.xml"),
                "<project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>" + name
                        + "</artifactId><version>1</version>" + body + "</project>");
    }

    /** Returns the command that tests every module on the simulator, whichever fail. */
    Command test(List<String> options) {
        return Command.of(
                        "mvn",
                        "--batch-mode",
                        "--no-transfer-progress",
                        "--fail-at-end",
                        "--file",
                        root.resolve("pom.xml"),
                        "org.apache.maven.plugins:maven-surefire-plugin:" + version + ":test",
                        options)
                .with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
                .onSimulator("");
    }

    /** Returns what one module printed. */
    static String partOf(String output, String module) {
        return output.split("< example:" + module + " >", 2)[1].split("< example:", 2)[0];
    }

    static boolean passed(String output, String module) {
        Matcher result = Pattern.compile("\\[INFO] " + module + " \\.+ (SUCCESS|FAILURE)")
                .matcher(output);
        assertThat(result.find()).as(output).isTrue();
        return result.group(1).equals("SUCCESS");
    }
}
