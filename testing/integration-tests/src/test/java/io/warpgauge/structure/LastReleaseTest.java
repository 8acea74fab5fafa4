package io.warpgauge.structure;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The API is compared with a release, and never with a commit in the middle of a change. */
class LastReleaseTest {
    @TempDir
    Path folder;

    private Path origin;
    private String released;

    @BeforeEach
    void makeAReleaseAndAChangeOfThreeCommits() throws Exception {
        origin = folder.resolve("origin");

        Files.copy(
                Inputs.checkout().resolve("ci/last-release"),
                Files.createDirectories(origin.resolve("ci")).resolve("last-release"),
                COPY_ATTRIBUTES);
        git(origin, "init", "--initial-branch=main");
        released = commit(origin);
        Files.writeString(
                origin.resolve("CHANGELOG.md"),
                "## Next release\r\n\r\n## Release " + released.substring(0, 7) + "\r\n## Release 1234567\r\n");
        for (int i = 0; i < 3; i++) {
            commit(origin);
        }
    }

    private static String git(Path repository, String... words) throws Exception {
        return Command.of(
                        "git",
                        "-C",
                        repository,
                        "-c",
                        "user.name=test",
                        "-c",
                        "user.email=test@example.org",
                        List.of(words))
                .with("GIT_CONFIG_GLOBAL", "/dev/null")
                .run()
                .succeeded()
                .output()
                .strip();
    }

    private static String commit(Path repository) throws Exception {
        git(repository, "add", ".");
        git(repository, "commit", "--allow-empty", "--message=In " + repository.getFileName());
        return git(repository, "rev-parse", "HEAD");
    }

    private Path cloned(String option) throws Exception {
        git(folder, "clone", option, origin.toUri().toString(), "clone");
        return folder.resolve("clone");
    }

    private static Command.Result lastRelease(Path repository) throws Exception {
        return Command.of(repository.resolve("ci/last-release")).run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--quiet", "--depth=1", "--origin=elsewhere"})
    void aCloneOfMainGoesBackToBeforeTheWholeChange(String option) throws Exception {
        assertThat(lastRelease(cloned(option)).succeeded().output()).isEqualTo(released + "\n");
    }

    /** HEAD would compare the API with itself. */
    @ParameterizedTest
    @ValueSource(strings = {"", "HEAD", "0123456789012345678901234567890123456789"})
    void aRecordThatIsNoCommitOfTheHistoryIsRefused(String recorded) throws Exception {
        Files.writeString(origin.resolve("CHANGELOG.md"), "## Release " + recorded);
        Command.Result result = lastRelease(origin);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.output()).contains("names no commit");
    }
}
