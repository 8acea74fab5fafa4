package io.warpgauge.internal.spark;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.agent.RecordedProfiles;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.Spool;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.Recorder;
import io.warpgauge.internal.recording.JoinedParts;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps each running stage's reports on the driver's disk, and makes its profile and result when it ends. One thread saves at a time. */
final class StageFiles {
    private static final String PREFIX = "spark-";

    /** It is asked for on first use, when the application has its id. */
    interface Place {
        Destination find() throws IOException;
    }

    private record Open(Destination destination, Recorder recorder, OutputFolder folder) {}

    private final Place place;
    private @Nullable Open open;
    private boolean hasSaved;
    private boolean isDelivered = true;

    StageFiles(Place place) {
        this.place = place;
    }

    private synchronized Open open() throws IOException {
        if (open == null) {
            Destination destination = place.find();
            open = new Open(
                    destination, Recorder.join(destination.local(), PREFIX), new OutputFolder(destination.local()));
        }
        return open;
    }

    private Path spool(long number) throws IOException {
        return open().recorder.spools().resolve(number + ".parts");
    }

    void append(long number, byte[] packed) throws IOException {
        Spool.append(spool(number), packed);
    }

    /** Saves a stage that used the GPU or may have, and removes its spool. */
    void save(long number, String name, List<Loss> losses) throws IOException {
        Path spool = spool(number);
        JoinedParts parts = new JoinedParts();
        Map<String, Long> kernelNanos = new TreeMap<>();
        if (Files.exists(spool)) {
            Spool.read(spool, unpacked -> {
                Report report = Report.of(unpacked);
                parts.add(report.executor(), report.part());
                kernelNanos.merge(report.executor(), GpuMetrics.kernelNanos(report.part()), Long::sum);
            });
        }
        losses.forEach(parts::lose);
        ProfileData data = parts.take(Origin.live(name, false, Map.of()));
        if (!DeviceWork.showsUse(data) && losses.isEmpty()) {
            Files.deleteIfExists(spool);
            return;
        }
        String slowest = kernelNanos.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> "The slowest is " + most.getKey() + ", with " + Units.nanos((double) most.getValue())
                        + " of the " + Units.nanos((double) GpuMetrics.kernelNanos(data)) + " of kernel time on "
                        + Units.count(kernelNanos.size(), "executor", "executors") + ".")
                .orElse("");
        Open to = open();
        Spool.end(spool);
        Path profile = new RecordedProfiles(to.destination.local(), PREFIX)
                .save(
                        data,
                        PREFIX + name.replace(' ', '-'),
                        spool,
                        false,
                        saved -> to.folder.saveRecorded(
                                WholeFiles.stem(saved.file()), GpuProfile.fromData(saved.data()), slowest))
                .file();
        hasSaved = true;
        deliver(profile);
        deliver(to.folder.resultFile(WholeFiles.stem(profile)));
    }

    private String deliver(Path file) throws IOException {
        try {
            return open().destination.deliver(file);
        } catch (IOException e) {
            isDelivered = false;
            throw new IOException(e.getMessage() + ". The file is kept as " + file, e);
        }
    }

    /** The last application's profiles go only now, if this one has any. */
    void close() throws IOException {
        Open to = open();
        try (Recorder recorder = to.recorder) {
            if (hasSaved) {
                recorder.removeEarlier();
                to.folder.writePage();
                System.err.println("[warpgauge] The report is " + deliver(to.folder.page()));
            }
        }
        if (isDelivered) {
            to.destination.release();
        }
    }
}
