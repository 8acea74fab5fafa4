package io.warpgauge.internal.agent;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.recording.JoinedParts;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Shell;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** The output of a recording: one profile for each JVM, named by its main class and then by its place among those that share it. */
public final class RecordingFolder {
    /** Tells a recording's files from a test's, which may share the folder. */
    public static final String PREFIX = "jvm-";

    private final Path root;

    public RecordingFolder(Path root) {
        this.root = root;
    }

    /** Makes a profile of a spool, unless it has no GPU work. The spool is removed, unless the heap had no room for all of it. */
    public Optional<RecordedProfiles.Saved> save(JvmSpool spool, Optional<String> range, RecordedProfiles.Sequel sequel)
            throws IOException {
        JoinedParts parts = new JoinedParts();
        UnaryOperator<ProfileData> filter =
                range.isPresent() ? new RangeFilter(spool, range.get())::apply : UnaryOperator.identity();
        AtomicReference<String> name = new AtomicReference<>("");
        AtomicBoolean reachedCuda = new AtomicBoolean();
        Optional<Loss> cutShort = spool.read(part -> {
            name.set(part.origin().name());
            if (DeviceWork.showsUse(part)
                    || part.table(RowKind.API_CALL).size() > 0
                    || part.table(RowKind.RANGE).size() > 0) {
                reachedCuda.set(true);
            }
            parts.add("", filter.apply(part));
        });
        cutShort.ifPresent(parts::lose);
        ProfileData data = parts.take(Origin.live(requireNonNull(name.get()), false, Map.of()));
        if (parts.overflowed()) {
            Warnings.once(
                    "This heap has room for only part of " + spool.file() + ", which is kept. Run warpgauge record -o "
                            + Shell.quoted(root) + " with a larger -Xmx, and no command.");
        }
        if (!reachedCuda.get() || !data.has(Capability.DEVICE_WORK)) {
            cutShort.ifPresent(loss ->
                    Warnings.once("There is no profile of one JVM: " + loss.cause() + ", and had saved no GPU work."));
            if (!parts.overflowed()) {
                Files.deleteIfExists(spool.file());
            }
            return Optional.empty();
        }
        if (range.isPresent()
                && !(data.has(Capability.API_CALLS) && RangeView.names(data).contains(range.get()))) {
            Warnings.once(
                    data.has(Capability.API_CALLS)
                            ? name.get() + " has no range named \"" + range.get() + "\", so all of its work is kept."
                            : "A range needs warpgauge.detail=full, so all of the work of " + name.get() + " is kept.");
            return save(spool, Optional.empty(), sequel);
        }
        String main = data.origin().name();
        String stem = PREFIX + main.substring(Math.max(0, main.length() - 150)).replaceAll("[^\\w.-]", "_");
        return Optional.of(new RecordedProfiles(root, PREFIX)
                .save(
                        range.map(only -> RangeView.of(data, only)).orElse(data),
                        stem,
                        spool.file(),
                        parts.overflowed(),
                        sequel));
    }
}
