package io.warpgauge.internal.agent;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.Guests;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Joiner;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JVMs that a session includes. Each loads the agent from this JVM's own jars, and leaves a spool in a temporary folder. */
public final class ChildJvms implements Guests {
    private final Path folder;
    private final Path agentJar;
    private final List<ProcessBuilder> included = new ArrayList<>();
    private int reported;

    public ChildJvms() {
        try {
            folder = Files.createTempDirectory("warpgauge-children");
            agentJar = folder.resolve("agent.jar");
            Manifest manifest = new Manifest();
            Attributes attributes = manifest.getMainAttributes();
            attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
            attributes.putValue("Premain-Class", ChildJvms.class.getPackageName() + ".Agent");
            attributes.put(
                    Attributes.Name.CLASS_PATH,
                    Stream.of(
                                    ChildJvms.class,
                                    Gpu.backendOf(Api.CUDA).getClass(),
                                    Gpu.backend(Settings.current()).getClass(),
                                    JsonFactory.class,
                                    ObjectMapper.class,
                                    JsonProperty.class)
                            .map(type -> type.getProtectionDomain()
                                    .getCodeSource()
                                    .getLocation()
                                    .toString())
                            .distinct()
                            .collect(Collectors.joining(" ")));
            new JarOutputStream(Files.newOutputStream(agentJar), manifest).close();
        } catch (IOException | UnavailableException e) {
            throw new IllegalStateException("Child JVMs can't be recorded: " + e.getMessage(), e);
        }
    }

    /** The child records the same API in the same detail as this JVM, on the same devices and with the same CUPTI. */
    public synchronized void include(ProcessBuilder child, Map<String, String> collectorsEnvironment) {
        included.add(child);
        new AgentOptions(folder, Duration.ZERO, Optional.empty(), Optional.empty(), false).applyTo(child, agentJar);
        Map.of(
                        "detail",
                        "WARPGAUGE_DETAIL",
                        "cuptiLibrary",
                        "WARPGAUGE_CUPTI",
                        Origin.API,
                        "WARPGAUGE_API",
                        "allowCpu",
                        "WARPGAUGE_ALLOW_CPU")
                .forEach((fact, variable) -> Optional.ofNullable(collectorsEnvironment.get(fact))
                        .ifPresent(value -> child.environment().putIfAbsent(variable, value)));
    }

    @Override
    public synchronized List<Loss> collect(Joiner into, boolean isLast) {
        List<Loss> running = new ArrayList<>();
        if (included.stream()
                .anyMatch(child -> !child.environment()
                        .getOrDefault("JAVA_TOOL_OPTIONS", "")
                        .contains(agentJar.toString()))) {
            running.add(
                    Loss.unknown(
                            "a child's JAVA_TOOL_OPTIONS was replaced after include, so its work isn't recorded. Set that variable first"));
        }
        for (JvmSpool spool : JvmSpool.in(folder)) {
            if (spool.isRunning()) {
                running.add(spool.cutShort());
                continue;
            }
            try {
                spool.read(part -> into.add(spool.file().toString(), part)).ifPresent(into::lose);
            } catch (IOException e) {
                into.lose(Loss.unknown(String.valueOf(e.getMessage())));
            }
            spool.file().toFile().delete();
            reported++;
        }
        if (isLast && running.isEmpty() && reported == 0) {
            running.add(
                    Loss.unknown(
                            "no child JVM was recorded. It was never started, is older than JDK 17, or was started by something that replaces JAVA_TOOL_OPTIONS"));
        }
        return running;
    }

    @Override
    public void close() {
        JvmSpool.in(folder).forEach(spool -> spool.file().toFile().delete());
        // A builder may be used again, and a JVM doesn't start without its agent's jar.
        Daemons.atExit("warpgauge-children", () -> {
            JvmSpool.in(folder).forEach(spool -> spool.file().toFile().delete());
            agentJar.toFile().delete();
            folder.toFile().delete();
        });
    }
}
