package io.warpgauge.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The code that ran. A part that isn't known is empty. */
public record Revision(String commit, String branch) {
    public static final Revision UNKNOWN = new Revision("", "");

    private static final int SHORT_COMMIT = 8;
    private static final Pattern HEAD = Pattern.compile("(\\p{XDigit}+)\n(?:refs/heads/|HEAD)(.*)\n");

    /** The checkout is read once in a JVM's life, and only if a result is written. */
    private static final class OfThisJvm {
        static final Revision FOUND = found(Path.of(""), System.getenv());
    }

    /** Returns what the settings say, or else what the working folder has checked out. */
    public static Revision current(Settings settings) {
        Revision stated = new Revision(settings.get(Setting.COMMIT), settings.get(Setting.BRANCH));
        return stated.commit.isEmpty() || stated.branch.isEmpty() ? stated.or(OfThisJvm.FOUND) : stated;
    }

    /** A pipeline's checkout often has no branch, and a job may get its files without one. */
    static Revision found(Path folder, Map<String, String> environment) {
        return checkedOut(folder)
                .or(new Revision(
                        first(environment, "GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT"), branchIn(environment)));
    }

    /** In a container the checkout is often another user's. This command runs nothing that a repository names, so it may read one. */
    private static Revision checkedOut(Path folder) {
        try {
            Process git = new ProcessBuilder(
                            "git", "-c", "safe.directory=*", "rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
                    .directory(folder.toAbsolutePath().toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream output = git.getInputStream()) {
                Matcher head = HEAD.matcher(new String(output.readAllBytes(), UTF_8));
                return head.matches() ? new Revision(head.group(1), head.group(2)) : UNKNOWN;
            }
        } catch (IOException | SecurityException noGit) {
            return UNKNOWN;
        }
    }

    /** A plain Jenkins job has only the last, which begins with the remote's name. */
    private static String branchIn(Map<String, String> environment) {
        String named = first(
                environment,
                "GITHUB_HEAD_REF",
                "GITHUB_REF_NAME",
                "CI_COMMIT_REF_NAME",
                "BRANCH_NAME",
                "GIT_LOCAL_BRANCH");
        return named.isEmpty()
                ? first(environment, "GIT_BRANCH").replaceFirst("^(refs/heads/|refs/remotes/[^/]+/|origin/)", "")
                : named;
    }

    private static String first(Map<String, String> environment, String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Returns this with what it lacks taken from the other. */
    public Revision or(Revision other) {
        return new Revision(commit.isEmpty() ? other.commit : commit, branch.isEmpty() ? other.branch : branch);
    }

    /** Returns a hash cut short, and anything else, such as a tag, whole. */
    public String shortCommit() {
        return commit.matches("[0-9a-f]{20,}") ? commit.substring(0, SHORT_COMMIT) : commit;
    }
}
