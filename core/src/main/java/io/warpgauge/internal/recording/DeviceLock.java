package io.warpgauge.internal.recording;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lock on one GPU among processes. The operating system releases it if its holder dies. */
final class DeviceLock {
    private static final long POLL_MILLIS = 10;
    private static final int TURN_BYTE = 0;
    private static final int QUEUE_BYTE = 1;

    private final FileChannel channel;
    private boolean waited;
    private volatile boolean holding;

    private DeviceLock(FileChannel channel) {
        this.channel = channel;
    }

    /** Waits for the lock. Where the file can't be used, it warns and goes on without. */
    static Optional<DeviceLock> acquire(Path file, Duration limit) {
        try {
            DeviceLock lock = new DeviceLock(open(file));
            try {
                lock.await(file, limit);
            } catch (IOException | RuntimeException e) {
                lock.release();
                throw e;
            }
            return Optional.of(lock);
        } catch (IOException e) {
            Warnings.once("Other JVMs may use the GPU at the same time, as " + file + " can't be locked: "
                    + FileErrors.describe(e) + ". Set warpgauge.lockDir to a folder that all of them can write.");
            return Optional.empty();
        }
    }

    private static FileChannel open(Path file) throws IOException {
        // Linux refuses O_CREAT on another user's file in /tmp, so creating is apart from opening.
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            try {
                Files.setPosixFilePermissions(Files.createFile(file), PosixFilePermissions.fromString("rw-rw-rw-"));
            } catch (FileAlreadyExistsException expected) {
                // Another JVM made it first.
            }
        }
        return FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    }

    /** A waiter holds the queue's byte, so that a JVM which has just had its turn can't take the next one too. */
    private void await(Path file, Duration limit) throws IOException {
        long startNanos = System.nanoTime();
        FileLock queue = lockByte(QUEUE_BYTE, file, startNanos, limit);
        if (queue == null) {
            return;
        }
        FileLock turn = lockByte(TURN_BYTE, file, startNanos, limit);
        queue.release();
        if (turn == null) {
            return;
        }
        long unreleasedBy = waited ? holder() : 0;
        if (unreleasedBy != 0) {
            Warnings.once("Process " + unreleasedBy
                    + " ended while it held the GPU. This one has taken over, and may overlap the end of its work.");
        }
        setHolder(ProcessHandle.current().pid());
    }

    private long holder() throws IOException {
        ByteBuffer pid = ByteBuffer.allocate(Long.BYTES);
        return channel.read(pid, 0) == Long.BYTES ? pid.getLong(0) : 0;
    }

    /** An interrupted thread would close the channel, and so drop the lock. The id serves only messages, and may be lost. */
    private void setHolder(long pid) {
        boolean interrupted = Thread.interrupted();
        try {
            channel.write(ByteBuffer.allocate(Long.BYTES).putLong(0, pid), 0);
            holding = pid != 0;
        } catch (IOException fullDisk) {
            holding = false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean isAncestor(long pid) {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        each -> each.flatMap(ProcessHandle::parent))
                .anyMatch(each -> each.orElseThrow().pid() == pid);
    }

    /** Returns null if a process that started this one has the turn. That one is waiting for this, which shares its turn. */
    private @Nullable FileLock lockByte(int position, Path file, long startNanos, Duration limit) throws IOException {
        while (true) {
            FileLock lock = channel.tryLock(position, 1, false);
            if (lock != null) {
                return lock;
            }
            if (!waited && isAncestor(holder())) {
                return null;
            }
            if (System.nanoTime() - startNanos > limit.toNanos()) {
                long pid = holder();
                throw Exclusive.timedOut(
                        limit, "another process (" + (pid == 0 ? "" : "pid " + pid + ", ") + "through " + file + ")");
            }
            waited = true;
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                throw Exclusive.interrupted(e);
            }
        }
    }

    void release() {
        if (holding) {
            setHolder(0);
        }
        try {
            channel.close();
        } catch (IOException e) {
            Warnings.once("The GPU's lock could not be released: " + FileErrors.describe(e));
        }
    }
}
