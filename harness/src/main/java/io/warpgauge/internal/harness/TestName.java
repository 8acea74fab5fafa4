package io.warpgauge.internal.harness;

import io.warpgauge.internal.io.WholeFiles;

/**
 * What a test is called.
 *
 * @param display its name in tables
 * @param stem the readable part of its files' names, as in "com.example.SolverTest.converges-2"
 * @param identity what tells it from every other test, and is the same in every run
 */
public record TestName(String display, String stem, String identity) {
    /** Returns the name of its files. A digest tells apart overloads, and stems that differ only in what was replaced or cut. */
    String key() {
        return WholeFiles.safeName(stem, identity);
    }
}
