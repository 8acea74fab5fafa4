package io.warpgauge.forked;

import io.warpgauge.simulator.Simulator;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ForkJoinPool;

/** A program that knows nothing of Warpgauge. Each argument is a step, as in {@code launch:k:5}. */
public final class PlainProgram {
    private PlainProgram() {}

    public static void main(String[] steps) throws Exception {
        for (String step : steps) {
            String[] words = step.split(":", -1);
            switch (words[0]) {
                case "launch" -> Simulator.launch(words[1], 1000, Integer.parseInt(words[2]));
                case "serve" -> {
                    Simulator.launch("k", 1000, 1);
                    System.out.println("serving");
                    for (long round = 0; System.in.available() == 0; round++) {
                        Simulator.launch("k", 20_000 + round % 1000, 1);
                    }
                }
                case "push" -> Simulator.nvtxPush(words[1]);
                case "pop" -> Simulator.nvtxPop();
                case "sleep" -> Thread.sleep(Long.parseLong(words[1]));
                case "echo" -> System.out.println("read " + (char) System.in.read());
                case "exit" -> System.exit(Integer.parseInt(words[1]));
                case "pool" -> {
                    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", words[1]);
                    System.out.println("parallelism " + ForkJoinPool.getCommonPoolParallelism());
                }
                case "meet" -> {
                    Files.createTempFile(Path.of(words[1]), "", "");
                    while (new File(words[1]).list().length < 2) {
                        Thread.sleep(10);
                    }
                }
                case "saved" -> awaitSaved(Path.of(words[1]));
                case "term" -> {
                    ProcessHandle.current().parent().orElseThrow().destroy();
                    Thread.sleep(Long.MAX_VALUE);
                }
                case "kill" ->
                    new ProcessBuilder(
                                    "sh",
                                    "-c",
                                    "kill -9 " + ProcessHandle.current().pid())
                            .start()
                            .waitFor();
                default -> throw new IllegalArgumentException(step);
            }
        }
    }

    /** Waits until the agent has saved twice more, the second time from after this began. */
    private static void awaitSaved(Path folder) throws Exception {
        Simulator.synchronize();
        File spool =
                folder.toFile().listFiles(File::isDirectory)[0].listFiles((in, name) -> name.endsWith(".parts"))[0];
        for (int saves = 0; saves < 2; saves++) {
            for (long length = spool.length(); spool.length() == length; ) {
                Thread.sleep(10);
            }
        }
    }
}
