package io.warpgauge.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevisionTest {
    private static final Map<String, String> PUSH =
            Map.of("GITHUB_SHA", "abc", "GITHUB_HEAD_REF", "", "GITHUB_REF_NAME", "release");

    @TempDir
    Path folder;

    private String git(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"));
        command.addAll(List.of(arguments));
        Process git = new ProcessBuilder(command).directory(folder.toFile()).start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(git.waitFor()).isZero();
        return output;
    }

    @Test
    void theCheckoutComesFirstAndThePipelineNamesADetachedBranch() throws Exception {
        git("init", "--quiet", "--initial-branch=tuning");
        git("commit", "--quiet", "--allow-empty", "--message=first");
        String commit = git("rev-parse", "HEAD");

        assertThat(Revision.found(folder, PUSH)).isEqualTo(new Revision(commit, "tuning"));
        git("worktree", "add", "--quiet", "-b", "team/other", "beside");
        git("pack-refs", "--all");
        assertThat(Revision.found(Files.createDirectory(folder.resolve("module")), PUSH))
                .isEqualTo(new Revision(commit, "tuning"));
        assertThat(Revision.found(folder.resolve("beside"), PUSH)).isEqualTo(new Revision(commit, "team/other"));
        git("commit", "--quiet", "--allow-empty", "--message=second");
        commit = git("rev-parse", "HEAD");
        assertThat(Revision.found(folder, PUSH).commit())
                .as("a loose ref beats its packed one")
                .isEqualTo(commit);
        git("checkout", "--quiet", "--detach");
        assertThat(Revision.found(folder, PUSH)).isEqualTo(new Revision(commit, "release"));
        assertThat(Revision.found(folder, Map.of())).isEqualTo(new Revision(commit, ""));
    }

    @Test
    void outsideARepositoryOnlyThePipelineKnows() {
        assertThat(Revision.found(folder, PUSH)).isEqualTo(new Revision("abc", "release"));
        assertThat(Revision.found(folder, Map.of())).isEqualTo(Revision.UNKNOWN);
    }

    @Test
    void aPlainJenkinsJobNamesItsBranchAfterTheRemote() {
        assertThat(Revision.found(folder, Map.of("GIT_COMMIT", "abc", "GIT_BRANCH", "origin/team/x")))
                .isEqualTo(new Revision("abc", "team/x"));
    }
}
