package io.warpgauge.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.stacks.Frame;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Printable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Collapsed stacks: a line for each, with its frames from the outermost and then its nanoseconds of GPU time. */
public final class FoldedStacks {
    private FoldedStacks() {}

    public static void write(ProfileData data, Path file) throws IOException {
        if (!data.has(Capability.TIMING)) {
            throw new IOException(data.origin().name() + " has no GPU times, as "
                    + data.require(Capability.TIMING).reason());
        }
        Frame root = CallTree.of(data);
        WholeFiles.write(file, output -> {
            try (Writer text = new BufferedWriter(new OutputStreamWriter(
                    file.toString().endsWith(".gz") ? new GZIPOutputStream(output) : output, UTF_8))) {
                write(root, "", text);
            }
        });
    }

    private static void write(Frame caller, String above, Writer text) throws IOException {
        for (Frame frame : caller.callees()) {
            long nanos = Math.round(frame.total(CallTree.Measure.GPU_TIME.place()));
            // The format has no way to escape its separator.
            String line = above
                    + (frame.name.isEmpty()
                            ? "[unnamed]"
                            : Printable.of(frame.name).replace(';', ','));
            if (nanos > 0 && frame.isTip()) {
                text.write(line + " " + nanos + "\n");
            } else if (nanos > 0) {
                write(frame, line + ";", text);
            }
        }
    }
}
