package io.warpgauge.internal.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that has run, with the time from its start to its end. */
record Fork(double millis, String output) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final String CLASS_PATH = System.getProperty("java.class.path");

    static Fork run(String... command) throws IOException, InterruptedException {
        return run(new ProcessBuilder(command));
    }

    static Fork run(ProcessBuilder command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("bench", ".log");
        try {
            long start = System.nanoTime();
            int status = command.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start()
                    .waitFor();
            Fork fork = new Fork((System.nanoTime() - start) / 1e6, Files.readString(log));
            Targets.require(status == 0, command.command() + " exited with " + status + ":\n" + fork.output());
            return fork;
        } finally {
            Files.delete(log);
        }
    }

    Fork printing(String text) {
        Targets.require(output.contains(text), "\"" + text + "\" is not in:\n" + output);
        return this;
    }
}
