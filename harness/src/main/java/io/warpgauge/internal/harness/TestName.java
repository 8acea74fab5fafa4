package io.warpgauge.internal.harness;

import io.warpgauge.internal.io.WholeFiles;
import org.jspecify.annotations.Nullable;

/** What a test is called. */
public final class TestName {
    private final String display;
    private final String stem;
    private final String identity;
    private volatile @Nullable String key;

    /**
     * Names a test.
     *
     * @param display its name in tables
     * @param stem the readable part of its files' names, as in "com.example.SolverTest.converges-2"
     * @param identity what tells it from every other test, and is the same in every run
     */
    public TestName(String display, String stem, String identity) {
        this.display = display;
        this.stem = stem;
        this.identity = identity;
    }

    /** Names a test by its class and by what it is called there, or a whole class if that is empty. */
    public static TestName ofMember(Class<?> type, String member) {
        String suffix = member.isEmpty() ? "" : "." + member;
        return new TestName(type.getSimpleName() + suffix, type.getName() + suffix, type.getName() + suffix);
    }

    String display() {
        return display;
    }

    /** Returns the name of its files. A digest tells apart overloads, and stems that differ only in what was replaced or cut. */
    public String key() {
        String known = key;
        if (known == null) {
            known = WholeFiles.safeName(stem, identity);
            key = known;
        }
        return known;
    }

    String stem() {
        return stem;
    }

    String identity() {
        return identity;
    }
}
