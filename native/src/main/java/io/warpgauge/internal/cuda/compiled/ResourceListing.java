package io.warpgauge.internal.cuda.compiled;

import io.warpgauge.internal.figures.KernelResources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code cuobjdump -res-usage} prints, with or without {@code -elf}, a line at a time. */
final class ResourceListing {
    private static final Pattern HEADER =
            Pattern.compile("(?i)\\d\\d-?bit elf: type=(\\w+),.* sm=(\\w+), toolkit=(\\d+)\\.?(\\d)\\b.*");
    private static final Pattern FRAME =
            Pattern.compile(".*function: (\\S+)\\(0x\\w+\\)\\s+frame size: 0x(\\p{XDigit}{1,8})\\s*");

    /** A kernel's own copy of a function.  */
    private static final Pattern CALLEE = Pattern.compile("\\$(?!__internal_)(\\w+)\\$(?!__cuda_|__internal_)");

    private static final String USER_CONSTANTS = "CONSTANT[3]";
    private static final String PARAMETERS = "CONSTANT[0]";

    /** From sm_90, a linked kernel's figure has this much of the driver's in it, unless it is 0. */
    private static final int RESERVED_SHARED_BYTES = 1024;

    final List<KernelResources> kernels = new ArrayList<>();
    /** The kernels of each member of an archive. Private kernels of two members can share a name. */
    final Map<String, Set<String>> namesByMember = new HashMap<>();

    String compiler = "";
    boolean hasPtx;

    /** Whether any kernel has a function of its own that wasn't inlined. */
    boolean hasCallees;

    /** Whether the module whose header came last is linked. */
    boolean linked = true;

    private final Map<String, Long> frames = new HashMap<>();

    /**
     * The unwinding table has an entry, under a kernel's name, for it and for each of its callees. A callee moves the stack pointer
     * only if it is recursive, and its frame is then in no figure.
     */
    private final Map<String, Integer> framesThatMove = new HashMap<>();

    private String unwound = "";
    private final Set<String> withLto = new TreeSet<>();
    private final Set<String> withCode = new HashSet<>();
    private String member = "";
    private String architecture = "";
    private boolean awaitsUsage;
    private long moduleConstantBytes;
    private String function = "";

    void take(String line) throws IOException {
        if (line.startsWith("  REG:")) {
            add(figures(line));
        } else if (line.startsWith(" Function ") && line.endsWith(":")) {
            function = line.substring(" Function ".length(), line.length() - 1);
        } else if (line.startsWith("Fatbin ")) {
            end();
            awaitsUsage = line.startsWith("Fatbin elf");
            hasPtx |= line.startsWith("Fatbin ptx");
            (awaitsUsage || line.startsWith("Fatbin ptx") ? withCode : withLto).add(member);
            architecture = "";
        } else if (line.startsWith("member ")) {
            member = memberIn(line);
        } else if (line.startsWith("STT_FUNC")) {
            hasCallees |= CALLEE.matcher(line).find();
        } else if (line.startsWith("\tTool Command Line Arguments:")) {
            // A cubin's own header names only the first member of a family.
            architecture += line.contains("-arch " + architecture + "f") ? "f" : "";
        } else if (line.startsWith("arch = ")) {
            architecture = line.substring("arch = ".length()).strip();
        } else if (line.startsWith("Resource usage:")) {
            awaitsUsage = false;
            moduleConstantBytes = 0;
        } else if (line.startsWith("  GLOBAL:")) {
            moduleConstantBytes = figures(line).getOrDefault(USER_CONSTANTS, 0L);
        } else if (line.contains("toolkit=")) {
            takeHeader(HEADER.matcher(line));
        } else if (line.startsWith("  function: ")) {
            unwound = line.substring("  function: ".length()).strip();
        } else if (line.startsWith("  DW_CFA_def_cfa register R1,")
                && !line.strip().endsWith(" 0")
                && !unwound.isEmpty()) {
            framesThatMove.merge(unwound, 1, Integer::sum);
            unwound = "";
        } else if (!linked && line.contains("frame size")) {
            Matcher frame = FRAME.matcher(line);
            if (frame.matches()) {
                frames.put(frame.group(1), Long.parseLong(frame.group(2), 16));
            }
        }
    }

    static String memberIn(String line) {
        return line.substring(line.lastIndexOf(':', line.length() - 2) + 1, line.length() - 1);
    }

    private void takeHeader(Matcher header) {
        if (header.matches()) {
            linked = !header.group(1).matches("1|ET_REL");
            frames.clear();
            framesThatMove.clear();
            architecture = architecture.isEmpty() ? "sm_" + header.group(2) : architecture;
            // An older tool prints another number here for a newer compiler's code.
            compiler = header.group(3).length() == 2 ? "CUDA " + header.group(3) + "." + header.group(4) : compiler;
        }
    }

    /** Returns the members of an archive that have nothing but LTO IR, or an empty name for such a file. A library's modules can't be told apart. */
    List<String> withOnlyLto(boolean isLibrary) {
        return withLto.stream()
                .filter(part -> isLibrary || !withCode.contains(part))
                .toList();
    }

    /** A module that the tool couldn't read must not pass for one with no kernels. */
    void end() throws IOException {
        if (awaitsUsage) {
            throw new IOException("cuobjdump can't read its code for " + architecture
                    + ". Set warpgauge.cudaTools to the CUDA version that compiled it");
        }
    }

    private static Map<String, Long> figures(String line) {
        Map<String, Long> figures = new HashMap<>();
        for (String pair : line.strip().split(" ", -1)) {
            int colon = pair.indexOf(':');
            try {
                figures.put(pair.substring(0, Math.max(0, colon)), Long.parseLong(pair.substring(colon + 1)));
            } catch (NumberFormatException expected) {
                // A stack with no bound is "UNKNOWN".
            }
        }
        return figures;
    }

    private void add(Map<String, Long> figures) throws IOException {
        // A device function has no parameter bank.
        if (!figures.containsKey(PARAMETERS)) {
            return;
        }
        Long registers = figures.get("REG");
        Long shared = figures.get("SHARED");
        Matcher sm = KernelResources.ARCHITECTURE.matcher(architecture);
        if (registers == null || shared == null || !sm.matches()) {
            throw new IOException("Warpgauge doesn't understand what this cuobjdump prints of " + function);
        }
        boolean hasReserve = linked && Integer.parseInt(sm.group(1)) >= 9 && shared >= RESERVED_SHARED_BYTES;
        // Until it is linked, every kernel's stack is listed as 0.
        Long listed = linked ? figures.get("STACK") : frames.get(function);
        long stack = listed == null || framesThatMove.getOrDefault(function, 0) > (listed > 0 ? 1 : 0)
                ? KernelResources.UNKNOWN
                : listed + figures.getOrDefault("LOCAL", 0L);
        figures.keySet().removeIf(key -> !key.startsWith("CONSTANT"));
        namesByMember.computeIfAbsent(member, unused -> new HashSet<>()).add(function);
        kernels.add(new KernelResources(
                function,
                architecture,
                registers.intValue(),
                stack,
                stack == 0 ? 0 : KernelResources.UNKNOWN,
                shared.intValue() - (hasReserve ? RESERVED_SHARED_BYTES : 0),
                moduleConstantBytes
                        + figures.values().stream().mapToLong(Long::longValue).sum(),
                linked));
    }
}
