package io.warpgauge.internal.figures;

import io.warpgauge.internal.text.StableHash;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shorter forms of a demangled C++ name. */
public final class KernelNames {
    private static final int LONGEST = 48;
    private static final String ANONYMOUS = "(anonymous namespace)::";
    private static final Pattern UNSAFE_IN_A_LABEL = Pattern.compile("[^A-Za-z0-9_$.-]");

    private static final Pattern BARE = Pattern.compile("(?i)(device_)?kernel\\d?");
    private static final Pattern FIRST_ARGUMENT = Pattern.compile("\\w++<\\s*+([A-Za-z_][\\w:]*+)");
    private static final Pattern BUILT_IN = Pattern.compile(
            "(float|double|u?int|char)\\d?|long|short|bool|void|unsigned|signed|const|true|false|__\\w+|.*:");

    private KernelNames() {}

    /** Returns a short name. Where anything was cut, a digest of the whole name keeps it unique. */
    public static String shortName(String name) {
        return shortened(identity(name), name);
    }

    /** Returns the base name with the digest, which selects a kernel too. */
    public static String plainShortName(String name) {
        return shortened(baseName(name), name);
    }

    /** CUTLASS and cuBLAS launch everything through a template with a bare name, whose first argument, or else whose namespace, says what it is. */
    private static String identity(String name) {
        String base = baseName(name);
        if (!BARE.matcher(base).matches()) {
            return base;
        }
        List<String> spellings = spellings(name);
        Matcher argument = FIRST_ARGUMENT.matcher(spellings.get(Math.min(2, spellings.size() - 1)));
        if (argument.lookingAt() && !BUILT_IN.matcher(argument.group(1)).matches()) {
            return argument.group(1).substring(argument.group(1).lastIndexOf(':') + 1);
        }
        String[] scopes = spellings.get(Math.max(0, spellings.size() - 2)).split("::", -1);
        return scopes.length > 1 ? scopes[scopes.length - 2] + "." + base : base;
    }

    private static String shortened(String words, String name) {
        String base = UNSAFE_IN_A_LABEL.matcher(words).replaceAll("_");
        if (base.equals(name) && base.length() <= LONGEST) {
            return name;
        }
        return base.substring(0, Math.min(base.length(), LONGEST - 7)) + "#" + StableHash.of(name, 6);
    }

    /** Returns whether this is a kernel of NCCL, or of AMD's RCCL. */
    public static boolean isCollective(String name) {
        return name.contains("ncclKernel") || name.contains("ncclDevKernel") || name.contains("rccl_main_kernel");
    }

    /** Returns the name without return type, namespace, template arguments and parameters. */
    public static String baseName(String name) {
        List<String> spellings = spellings(name);
        return spellings.get(spellings.size() - 1);
    }

    /** Returns each form that selects the kernel, from the whole name to the base name. */
    public static List<String> spellings(String name) {
        String text = name.replace(ANONYMOUS, "");
        StringBuilder plain = new StringBuilder();
        int from = 0;
        int lastScope = 0;
        int to = text.length();
        int depth = 0;
        int lastColons = -1;
        BitSet enclosing = enclosingFunctions(text);
        for (int i = 0; i < to; i++) {
            char c = text.charAt(i);
            lastColons = text.startsWith("::", i) ? i : lastColons;
            if (c == '(' && depth == 0 && !enclosing.get(i)) {
                to = i;
            } else if (c == '<' || c == '(' || c == '{') {
                depth++;
            } else if (c == '>' || c == ')' || c == '}') {
                depth = Math.max(0, depth - 1);
            } else if (depth == 0 && c == ' ' && (text.startsWith("void ", from) || lastColons >= from)) {
                // A kernel returns void, which a template may spell as a dependent type.
                from = i + 1;
                lastScope = from;
                plain.setLength(0);
            } else if (depth == 0) {
                plain.append(c);
                lastScope = c == ':' ? i + 1 : lastScope;
            }
        }
        String qualified = plain.toString().strip();
        String base = qualified.substring(qualified.lastIndexOf(':') + 1);
        return base.isEmpty()
                ? List.of(name)
                : List.of(name, text.substring(from, to), text.substring(lastScope, to), qualified, base);
    }

    /** The parameters are the last group. This marks where each earlier one opens, which belongs to an enclosing function. */
    private static BitSet enclosingFunctions(String text) {
        BitSet enclosing = new BitSet();
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '(') {
                open.push(i);
            } else if (text.charAt(i) == ')' && !open.isEmpty()) {
                int opening = open.pop();
                if (text.startsWith("::", i + 1)) {
                    enclosing.set(opening);
                }
            }
        }
        return enclosing;
    }
}
