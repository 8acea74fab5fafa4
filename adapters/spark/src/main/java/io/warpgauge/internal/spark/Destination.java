package io.warpgauge.internal.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Where the driver's files go. They are made in a local folder. For any other file system of Hadoop's that is a temporary one, and
 * each is copied to a folder of the application's own, as Spark's event logs are.
 */
final class Destination {
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/.*", Pattern.DOTALL);

    private record Remote(FileSystem system, org.apache.hadoop.fs.Path folder) {}

    private final Path local;
    private final @Nullable Remote remote;

    private Destination(Path local, @Nullable Remote remote) {
        this.local = local;
        this.remote = remote;
    }

    /** A plain path is the driver's own, unless the driver is in the cluster, whose default file system outlives it. */
    static Destination of(String given, boolean isInTheCluster, Configuration hadoop, String application)
            throws IOException {
        if (!isInTheCluster && !SCHEME.matcher(given).matches()) {
            return new Destination(Path.of(given), null);
        }
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(given);
        FileSystem system = path.getFileSystem(hadoop);
        if (system.getUri().getScheme().equals("file")) {
            return new Destination(Path.of(system.makeQualified(path).toUri().getPath()), null);
        }
        return new Destination(
                Files.createTempDirectory("warpgauge-spark"),
                new Remote(system, system.makeQualified(new org.apache.hadoop.fs.Path(path, application))));
    }

    Path local() {
        return local;
    }

    /** Delivers a file of the local folder, and returns where users find it. */
    String deliver(Path file) throws IOException {
        if (remote == null) {
            return file.toAbsolutePath().toString();
        }
        org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(
                remote.folder, local.relativize(file).toString());
        org.apache.hadoop.fs.Path partial =
                new org.apache.hadoop.fs.Path(target.getParent(), "." + target.getName() + ".partial");
        try (OutputStream output = remote.system.create(partial)) {
            Files.copy(file, output);
        }
        if (!remote.system.rename(partial, target)) {
            throw new IOException("Can't write " + target);
        }
        return target.toString();
    }

    /** Removes a temporary folder. Call it only if all has been delivered. */
    void release() throws IOException {
        if (remote != null) {
            try (Stream<Path> files = Files.walk(local)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }
}
