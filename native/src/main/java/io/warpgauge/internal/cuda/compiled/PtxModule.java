package io.warpgauge.internal.cuda.compiled;

import io.warpgauge.internal.figures.KernelResources;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One module of PTX.
 *
 * @param options what its compiler told the assembler,  as a binary records it
 * @param member the object that holds it in an archive, or empty
 */
record PtxModule(String text, List<String> options, String member) {
    /** The oldest that the assemblers of both CUDA 12 and 13 take. */
    private static final String OLDEST = "sm_75";

    private static final Pattern TARGET = Pattern.compile("(?m)^\\h*+\\.target\\s+(sm_[1-9]\\d{1,2}[af]?)\\b");
    private static final Pattern ENTRY = Pattern.compile("\\.entry\\s+([\\w$%]+)");
    private static final Pattern ALLOCA = Pattern.compile("\\balloca\\.u\\d\\d\\s");
    private static final Pattern CALL = Pattern.compile("\\bcall[.\\s]");
    private static final Pattern NARROW = Pattern.compile("(?m)^\\h*+\\.address_size\\s+32\\b");

    /** Options come from the user's file, so none may name a path. */
    static List<String> optionsIn(String line) {
        return Arrays.stream(line.strip().split("\\s+"))
                .filter(word -> word.matches("[\\w=,-]+"))
                .toList();
    }

    String target() {
        Matcher target = TARGET.matcher(text);
        return target.find() ? target.group(1) : OLDEST;
    }

    /** Returns what it is assembled for where nothing is asked for. */
    String usualArchitecture() {
        return Collections.max(List.of(target(), OLDEST), KernelResources.OLDEST_FIRST);
    }

    /** Returns the oldest architecture from which every later GPU can run it, or 0 if it is for one family only. */
    int portableFrom() {
        return target().matches(".*[af]") ? 0 : KernelResources.numberOf(target());
    }

    boolean fits(String architecture) {
        int own = KernelResources.numberOf(target());
        int wanted = KernelResources.numberOf(architecture);
        return target().endsWith("a")
                ? target().equals(architecture)
                : own <= wanted && (portableFrom() > 0 || own / 10 == wanted / 10);
    }

    Set<String> kernels() {
        return ENTRY.matcher(text).results().map(entry -> entry.group(1)).collect(Collectors.toSet());
    }

    boolean is32Bit() {
        return NARROW.matcher(text).find();
    }

    /** Returns the kernels that size their stack as they run, or that may call a function which does. Only PTX shows that. */
    Set<String> kernelsWithAlloca() {
        List<String> bodies = text.contains("alloca.") ? List.of(text.split("(?=\\.(entry|func)\\b)", -1)) : List.of();
        boolean inCallee = bodies.stream()
                .anyMatch(
                        body -> body.startsWith(".func") && ALLOCA.matcher(body).find());
        return bodies.stream()
                .filter(body -> ALLOCA.matcher(body).find()
                        || (inCallee && CALL.matcher(body).find()))
                .flatMap(body -> ENTRY.matcher(body).results().map(entry -> entry.group(1)))
                .collect(Collectors.toSet());
    }
}
