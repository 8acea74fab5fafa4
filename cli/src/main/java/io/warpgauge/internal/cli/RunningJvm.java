package io.warpgauge.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.warpgauge.internal.agent.Agent;
import io.warpgauge.internal.agent.Capture;
import io.warpgauge.internal.agent.JvmSpool;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A JVM to attach to. Attaching begins with a signal that would end most other programs, so the process is looked at first. */
final class RunningJvm {
    private static final int SIGQUIT = 3;
    private static final Duration LONGEST_END = Duration.ofMinutes(2);

    private final long pid;
    private final Path process;

    RunningJvm(long pid) throws IOException {
        this.pid = pid;
        process = Path.of("/proc", Long.toString(pid));
        if (!Files.isDirectory(process) || !status("Tgid").equals(Long.toString(pid))) {
            throw refusal("there is no such process");
        }
        if (!Files.isReadable(process.resolve("root"))) {
            throw refusal("it is another user's. Run warpgauge as that user");
        }
        String libraries = Files.readString(process.resolve("maps"), ISO_8859_1);
        if (!libraries.contains("/libjvm.so")) {
            throw refusal("it is not a JVM");
        }
        if (!libraries.contains("/libcuda.so")) {
            throw refusal(
                    "it has not loaded CUDA's driver. OpenCL, and a program that is yet to use CUDA, must be started under warpgauge record");
        }
        String ownId = status("NSpid").replaceFirst(".*\\s", "");
        if (!new BigInteger(status("SigCgt"), 16).testBit(SIGQUIT - 1)
                && !Files.exists(process.resolve("root/tmp/.java_pid" + (ownId.isEmpty() ? pid : ownId)))) {
            throw refusal("it doesn't listen for attaching, as with -Xrs and -XX:+DisableAttachMechanism");
        }
    }

    private String status(String field) throws IOException {
        return Files.readAllLines(process.resolve("status"), ISO_8859_1).stream()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1).strip())
                .findFirst()
                .orElse("");
    }

    private IOException refusal(String why) {
        return new IOException("Can't record process " + pid + ": " + why);
    }

    /** Has it record for so long into a folder, or until told to stop, and waits until it has. */
    void capture(Path agentJar, Path spools, Duration duration, Map<String, String> settings, BooleanSupplier stops)
            throws IOException {
        Path request = Capture.request(spools, duration, settings);
        try (FileChannel held = FileChannel.open(request, StandardOpenOption.WRITE)) {
            held.lock();
            for (Path needed : List.of(agentJar.toAbsolutePath(), request)) {
                if (!Files.exists(Path.of(process.resolve("root") + needed.toString()))) {
                    throw refusal("it can't see " + needed + ", as when it is in a container. Run warpgauge there");
                }
            }
            String refused = attach(agentJar, request);
            if (!refused.isEmpty()) {
                throw refusal(refused);
            }
            await(spools, duration, stops);
        } finally {
            Files.delete(request);
        }
        await(spools, LONGEST_END, () -> false);
    }

    private static void await(Path spools, Duration limit, BooleanSupplier stops) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (JvmSpool.in(spools).stream().anyMatch(JvmSpool::isRunning)
                && System.nanoTime() < deadline
                && !stops.getAsBoolean()) {
            LockSupport.parkNanos(50_000_000);
        }
    }

    private String attach(Path agentJar, Path request) {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                jvm.loadAgent(agentJar.toAbsolutePath().toString(), request.toString());
                return jvm.getSystemProperties().getProperty(Agent.OUTCOME, "the agent didn't start");
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException | IOException e) {
            return "attaching was refused (" + e.getMessage()
                    + "). It must run without -XX:+DisableAttachMechanism and -XX:-EnableDynamicAgentLoading, and have the module java.instrument";
        }
    }
}
