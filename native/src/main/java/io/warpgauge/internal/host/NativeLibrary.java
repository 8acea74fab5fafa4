package io.warpgauge.internal.host;

import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Unpacks a C++ library from its jar and loads it. */
public final class NativeLibrary {
    private static final Set<String> LOADED = new HashSet<>();

    private NativeLibrary() {}

    /** Loads this artifact's library, which binds nothing of NVIDIA's until it is asked to. */
    public static void load() throws UnavailableException {
        load(NativeLibrary.class, "libwarpgauge");
    }

    /** Loads the library that is packed beside a class. */
    public static synchronized void load(Class<?> beside, String name) throws UnavailableException {
        if (LOADED.contains(name)) {
            return;
        }
        String system = System.getProperty("os.name", "");
        if (!system.equals("Linux")) {
            throw new UnavailableException(
                    "Warpgauge records on Linux only, and this is " + system, "Run GPU tests on a Linux machine.");
        }
        String machine = System.getProperty("os.arch", "").replace("amd64", "x86_64");
        try (InputStream packed = beside.getResourceAsStream("linux-" + machine + "/" + name + ".so")) {
            if (packed == null) {
                throw new UnavailableException(
                        "Warpgauge has no " + name + ".so for linux-" + machine,
                        "Build Warpgauge on such a machine with mvn install.");
            }
            // The JDK's own temporary files start SecureRandom, which takes longer than all the rest.
            Path file = Files.createFile(
                    Path.of(
                            System.getProperty("java.io.tmpdir", "/tmp"),
                            name + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".so"),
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
        LOADED.add(name);
    }
}
