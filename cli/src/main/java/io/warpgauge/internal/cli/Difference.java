package io.warpgauge.internal.cli;

import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.baseline.JmhJson;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.page.Report;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.stacks.Frame;
import io.warpgauge.internal.stacks.Growth;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Two recordings that were compared, read again for their stacks and operators, which a baseline doesn't keep. */
record Difference(Comparison comparison, ProfileData old, ProfileData now) {
    /** Returns nothing where a side is a baseline, JMH's results or compiled code. */
    static Optional<Difference> of(Pairing.Pair pair, Comparison comparison) throws IOException {
        for (Path file : List.of(pair.oldFile(), pair.newFile())) {
            if (pair.now().get(0).isOfCompiledKernels() || BaselineJson.isBaseline(file) || JmhJson.isResults(file)) {
                return Optional.empty();
            }
        }
        return Optional.of(
                new Difference(comparison, ProfileFiles.read(pair.oldFile()), ProfileFiles.read(pair.newFile())));
    }

    List<Growth> growth() {
        Frame root = Baseline.callersOf(old, now);
        return CallTree.namesCallers(root) ? Growth.in(root) : List.of();
    }

    void writePage(Path file) throws IOException {
        Report.ofDifference(old, now, comparison).writeHtml(file);
    }
}
