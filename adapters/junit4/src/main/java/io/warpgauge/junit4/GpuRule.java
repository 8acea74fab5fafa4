package io.warpgauge.junit4;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.harness.Cases;
import io.warpgauge.internal.harness.Framework;
import io.warpgauge.internal.harness.ProfiledTest;
import io.warpgauge.internal.harness.RuledClasses;
import io.warpgauge.internal.harness.Stated;
import io.warpgauge.internal.harness.TestName;
import io.warpgauge.internal.harness.TestRun;
import io.warpgauge.internal.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.AssumptionViolatedException;
import org.junit.rules.TestRule;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;
import org.opentest4j.TestAbortedException;

/**
 * Enforces the annotations of {@code io.warpgauge.junit} under JUnit 4, and hands out the test's session.
 *
 * <pre>{@code @Rule public GpuRule gpu = new GpuRule();}</pre>
 *
 * <p>JUnit 4 gives a rule the test together with its {@code @Before} and {@code @After} methods, so the window covers them too.
 * As a {@code @ClassRule} it only skips a {@code @RequiresGpu} class before its {@code @BeforeClass} methods run.
 */
public final class GpuRule implements TestRule {
    /** RandomizedRunner's seeds differ in every run. */
    private static final Pattern SEED = Pattern.compile(" ?seed=\\[[^]]*]");

    private static final Pattern METHOD_AND_CASE = Pattern.compile("([^\\[({ ]*) ?(.*)", Pattern.DOTALL);
    private static final Pattern POSITION = Pattern.compile("^[^\\[]*\\[\\d+[]:]");
    private static final Map<String, List<String>> UNPLACED = new HashMap<>();

    private static @Nullable TestRun shared;

    private volatile @Nullable ProfiledTest running;

    /** Makes a rule. It loads nothing until a test runs. */
    public GpuRule() {}

    /**
     * Returns the running test's session.
     *
     * @throws IllegalStateException if no test is running under this rule
     */
    public GpuSession session() {
        ProfiledTest test = running;
        if (test == null) {
            throw new IllegalStateException(
                    "A GpuSession belongs to one running test. Make the GpuRule a public field with @Rule.");
        }
        return test.session();
    }

    @Override
    public Statement apply(Statement base, Description description) {
        return new Statement() {
            @Override
            public void evaluate() throws Throwable {
                try {
                    run(base, description);
                } catch (TestAbortedException abort) {
                    throw new AssumptionViolatedException(abort.getMessage(), abort);
                }
            }
        };
    }

    private void run(Statement base, Description description) throws Throwable {
        TestRun run = sharedRun();
        Class<?> type = requireNonNull(description.getTestClass(), "GpuRule can't find the test's class");
        String member = SEED.matcher(Objects.requireNonNullElse(description.getMethodName(), ""))
                .replaceAll("")
                .replace(" {}", "");
        RuledClasses.add(type, !member.isEmpty());
        Stated stated = new Stated(description.getAnnotations(), List.of(type));
        Optional<String> reason =
                stated.requiresGpu() ? run.reasonToSkip(TestName.ofMember(type, member)) : Optional.empty();
        if (reason.isPresent()) {
            throw new AssumptionViolatedException(reason.get());
        }
        if (member.isEmpty()) {
            run.attach();
            base.evaluate();
            return;
        }
        ProfiledTest test =
                ProfiledTest.begin(run, TestName.ofMember(type, stable(type, member)), stated.demands(run.settings()));
        Matcher parts = METHOD_AND_CASE.matcher(member);
        if (parts.matches() && !parts.group(2).isEmpty()) {
            // Parameterized's names often begin with the position, as in "[0: n=5]".
            test.isCase(
                    TestName.ofMember(type, parts.group(1)),
                    Cases.Description.ofName(parts.group(2).replaceFirst("^\\[\\d+: ", "[")));
        }
        running = test;
        try {
            test.run(() -> {
                base.evaluate();
                return true;
            });
        } finally {
            running = null;
        }
    }

    /** A name that has an address and no position is told from its siblings by the order in which they came. None can be run alone. */
    private static synchronized String stable(Class<?> type, String member) {
        String plain = Cases.withoutAddresses(member);
        if (plain.equals(member) || POSITION.matcher(member).find()) {
            return plain;
        }
        List<String> siblings = UNPLACED.computeIfAbsent(type.getName() + "." + plain, first -> new ArrayList<>());
        if (!siblings.contains(member)) {
            siblings.add(member);
        }
        return siblings.indexOf(member) == 0 ? plain : plain + " #" + (siblings.indexOf(member) + 1);
    }

    @SuppressWarnings("deprecation") // the older type is the superclass of all that JUnit 4 takes for a skip
    private static synchronized TestRun sharedRun() {
        if (shared == null) {
            shared = new TestRun(
                            Settings.current(),
                            Framework.of(
                                    org.junit.internal.AssumptionViolatedException.class,
                                    AssumptionViolatedException::new))
                    .closingAtExit();
        }
        return shared;
    }
}
