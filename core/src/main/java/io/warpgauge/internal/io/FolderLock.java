package io.warpgauge.internal.io;

import io.warpgauge.internal.text.Warnings;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One writer's hold on a folder, among threads and processes. Whoever reads files in order to replace them holds it throughout.
 * The operating system releases it if its holder dies, and its file is there only while it is held.
 */
public final class FolderLock implements Closeable {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final int MOST_MARK_BYTES = 500;

    /** A process loses its lock when it closes any handle of the file, so only one of its threads may open it. */
    private static final Map<Path, Thread> HOLDERS = new ConcurrentHashMap<>();

    private final Path file;
    private final RandomAccessFile handle;

    private FolderLock(Path file, RandomAccessFile handle) {
        this.file = file;
        this.handle = handle;
    }

    /** Waits for the folder, which it makes if need be. An interrupt doesn't end the wait, and is kept. */
    public static FolderLock take(Path folder) throws IOException {
        boolean interrupted = false;
        try {
            for (long start = System.nanoTime(); System.nanoTime() - start < LONGEST_WAIT.toNanos(); ) {
                Optional<FolderLock> lock = takeIfFree(folder);
                if (lock.isPresent()) {
                    return lock.get();
                }
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(5_000_000);
            }
            throw new IOException("Can't write " + folder + ": another process has held it for "
                    + LONGEST_WAIT.toMinutes() + " minutes");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static Optional<FolderLock> takeIfFree(Path folder) throws IOException {
        try {
            Path file = WholeFiles.madeFolder(folder).toRealPath().resolve(".warpgauge.lock");
            if (HOLDERS.putIfAbsent(file, Thread.currentThread()) != null) {
                return Optional.empty();
            }
            FolderLock lock = null;
            try {
                lock = locked(file);
                return Optional.ofNullable(lock);
            } finally {
                if (lock == null) {
                    HOLDERS.remove(file);
                }
            }
        } catch (IOException e) {
            throw new IOException("Can't write " + folder + ": " + FileErrors.describe(e), e);
        }
    }

    private static @Nullable FolderLock locked(Path file) throws IOException {
        RandomAccessFile handle = new RandomAccessFile(file.toFile(), "rw");
        boolean isHeld = false;
        try {
            isHeld = tryLock(handle, file) && isStillThere(handle, file);
            return isHeld ? new FolderLock(file, handle) : null;
        } finally {
            if (!isHeld) {
                handle.close();
            }
        }
    }

    /** The last holder may have removed the file since it was opened. Lengths, which take no room on a full disk, show that it is this one. */
    private static boolean isStillThere(RandomAccessFile handle, Path file) throws IOException {
        for (int mark : ThreadLocalRandom.current().ints(3, 1, MOST_MARK_BYTES).toArray()) {
            handle.setLength(mark);
            if (file.toFile().length() != mark) {
                return false;
            }
        }
        return true;
    }

    private static boolean tryLock(RandomAccessFile handle, Path file) {
        try {
            return handle.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException byAnotherClassLoader) {
            return false;
        } catch (IOException noLocks) {
            Warnings.once("The file system of " + file.getParent()
                    + " has no locks, so only one process at a time may write there.");
            return true;
        }
    }

    /** Returns whether this thread holds a folder that the file is in. The path must be a real one. */
    static boolean covers(Path file) {
        return HOLDERS.entrySet().stream()
                .anyMatch(held -> held.getValue().equals(Thread.currentThread())
                        && file.startsWith(held.getKey().resolveSibling("")));
    }

    @Override
    public void close() throws IOException {
        try (handle) {
            Files.deleteIfExists(file);
        } finally {
            HOLDERS.remove(file);
        }
    }
}
