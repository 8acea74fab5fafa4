package io.warpgauge.internal.format;

import io.warpgauge.internal.spi.FileHead;
import java.util.List;
import java.util.Optional;

/** Names the files that users bring and Warpgauge doesn't read, each with what to do instead. */
public final class OtherFormats {
    public static final String RECORD_AGAIN =
            "Record the program with warpgauge record, nsys profile or PyTorch's profiler";
    public static final String ROCPROF =
            "it is from rocprof, whose files aren't read. On an AMD GPU, record with PyTorch's profiler";

    private static final String EXPORT_AS_SQLITE = "Export the report with nsys export --type sqlite";

    /** A format with no signature, as protocol buffers have none, goes by the end of its name. */
    private record Format(String cause, List<String> signatures, List<String> endings) {}

    private static final List<Format> FORMATS = List.of(
            new Format(
                    "it is a compressed Nsight Compute report. Export it with ncu --import FILE --csv --page raw",
                    List.of(),
                    List.of(".ncu-repz")),
            new Format(
                    "it is an unfinished Nsight Systems recording. Make a report of it with QdstrmImporter, and export that with nsys export --type sqlite",
                    List.of(),
                    List.of(".qdstrm")),
            new Format(
                    "it is a Java Flight Recorder file, which has no GPU work. Run the program under warpgauge record",
                    List.of("FLR\0"),
                    List.of()),
            new Format(
                    "it is an XPlane file of TensorFlow or JAX, which isn't read. " + RECORD_AGAIN,
                    List.of(),
                    List.of(".xplane.pb")),
            new Format(
                    "it is a trace in Perfetto's binary format, which isn't read. If it was made from a Kineto trace, give that. "
                            + "Otherwise record the program with warpgauge record or nsys profile",
                    List.of(),
                    List.of(".pftrace", ".perfetto-trace", ".perfetto")),
            new Format(
                    ROCPROF,
                    List.of("\"Index\",\"KernelName\"", "Index,KernelName", "\"Kind\",\"Agent_Id\""),
                    List.of()),
            new Format(
                    "it is a table from nsys stats, which has too little of the recording. " + EXPORT_AS_SQLITE,
                    List.of("Start (ns),Duration (ns),", "Time (%),Total Time (ns),"),
                    List.of()),
            new Format(
                    "it is an HDF5, Parquet or Arrow file. Of Nsight Systems' exports, only SQLite is read. "
                            + EXPORT_AS_SQLITE,
                    List.of("\u0089HDF", "PAR1", "ARROW1"),
                    List.of()),
            new Format(
                    "it is an archive, or is packed with something other than gzip. Unpack it first",
                    List.of("PK\3\4", "BZh", "\u00fd7zXZ", "(\u00b5/\u00fd"),
                    List.of(".tar", ".tgz")));

    private OtherFormats() {}

    /** Returns why a file that no reader took isn't read, if its format is one of these. */
    static Optional<String> of(FileHead head, String fileName) {
        return FORMATS.stream()
                .filter(format -> format.signatures.stream().anyMatch(head::startsWith)
                        || format.endings.stream()
                                .anyMatch(ending -> fileName.endsWith(ending) || fileName.endsWith(ending + ".gz")))
                .map(Format::cause)
                .findFirst();
    }
}
