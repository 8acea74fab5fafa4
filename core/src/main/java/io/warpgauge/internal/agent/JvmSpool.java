package io.warpgauge.internal.agent;

import io.warpgauge.internal.format.Spool;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file to which one JVM's agent adds its parts. It is there from before the program starts, so a JVM that is killed at once is still known. */
public record JvmSpool(Path file, long pid) {
    private static final Pattern NAME = Pattern.compile("\\.jvm-\\d+-(\\d{1,18})\\.parts");

    static JvmSpool create(Path folder) throws IOException {
        long pid = ProcessHandle.current().pid();
        Path file = folder.resolve(".jvm-" + System.currentTimeMillis() + "-" + pid + ".parts");
        try {
            Files.createDirectories(folder);
            return new JvmSpool(Files.createFile(file), pid);
        } catch (IOException e) {
            throw new IOException("Can't write " + folder + ": " + FileErrors.describe(e), e);
        }
    }

    /** Returns a folder's spools, in the order in which their JVMs started. */
    public static List<JvmSpool> in(Path folder) {
        List<JvmSpool> spools = new ArrayList<>();
        for (String file : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            Matcher name = NAME.matcher(file);
            if (name.matches()) {
                spools.add(new JvmSpool(folder.resolve(file), Long.parseLong(name.group(1))));
            }
        }
        spools.sort(Comparator.comparing(JvmSpool::file));
        return spools;
    }

    /** Returns whether more may be added to it. */
    public boolean isRunning() {
        return ProcessHandle.of(pid).filter(ProcessHandle::isAlive).isPresent() && !Spool.hasEnded(file);
    }

    /** Gives each part, and returns why there may have been more. */
    Optional<Loss> read(Consumer<ProfileData> each) throws IOException {
        return Spool.read(file, each) ? Optional.empty() : Optional.of(cutShort());
    }

    Loss cutShort() {
        return Loss.unknown(
                "the JVM with pid " + pid + (isRunning() ? " was still running" : " was killed or crashed"));
    }
}
