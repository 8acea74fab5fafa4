package io.warpgauge.internal.cuda;

import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/** Unpacks the C++ library from the jar and loads it. */
final class NativeLibrary {
    private static boolean loaded;

    private NativeLibrary() {}

    static synchronized void load() throws UnavailableException {
        if (loaded) {
            return;
        }
        String system = System.getProperty("os.name", "");
        if (!system.equals("Linux")) {
            throw new UnavailableException(
                    "Warpgauge records on Linux only, and this is " + system, "Run GPU tests on a Linux machine.");
        }
        String machine = System.getProperty("os.arch", "").replace("amd64", "x86_64");
        try (InputStream packed = NativeLibrary.class.getResourceAsStream("linux-" + machine + "/libwarpgauge.so")) {
            if (packed == null) {
                throw new UnavailableException(
                        "warpgauge-native has no library for linux-" + machine,
                        "Build Warpgauge on such a machine with mvn install.");
            }
            // The JDK's own temporary files start SecureRandom, which takes longer than all the rest.
            Path file = Files.createFile(
                    Path.of(
                            System.getProperty("java.io.tmpdir", "/tmp"),
                            "libwarpgauge"
                                    + Long.toHexString(
                                            ThreadLocalRandom.current().nextLong()) + ".so"),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try {
                Files.write(file, packed.readAllBytes());
                System.load(file.toAbsolutePath().toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException | UnsatisfiedLinkError | IllegalCallerException e) {
            throw new UnavailableException(
                    "Warpgauge's native library can't be loaded (" + e + ")",
                    "Set java.io.tmpdir to a folder that is writable and not mounted noexec, and allow native access with --enable-native-access=ALL-UNNAMED. If the message names GLIBC, build Warpgauge on this machine.");
        }
        loaded = true;
    }
}
