package io.warpgauge.internal.views;

import static java.util.Objects.requireNonNull;

import io.warpgauge.KernelStats;
import io.warpgauge.internal.figures.Candidates;
import io.warpgauge.internal.figures.KernelNames;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;

/** Finds the kernels that a user means. */
public final class KernelSelection {
    private static final int SHOWN_CHARACTERS = 160;

    private KernelSelection() {}

    public static KernelStats one(List<KernelStats> kernels, String name) {
        requireNonNull(name, "name");
        List<KernelStats> found =
                kernels.stream().filter(kernel -> isNamed(kernel.name(), name)).toList();
        if (found.isEmpty()) {
            throw new NoSuchElementException("No kernel is named \"" + name + "\". " + candidates(kernels));
        }
        if (found.size() > 1) {
            throw new NoSuchElementException(found.size() + " different kernels are named \"" + name
                    + "\". Choose one by a name below, or by a pattern with kernelsMatching, which combines all that it matches. "
                    + candidates(found));
        }
        return found.get(0);
    }

    public static boolean isNamed(String wholeName, String name) {
        return KernelNames.shortName(wholeName).equals(name)
                || KernelNames.plainShortName(wholeName).equals(name)
                || KernelNames.spellings(wholeName).contains(name);
    }

    public static List<KernelStats> matching(List<KernelStats> kernels, String regex) {
        Pattern pattern = Pattern.compile(regex);
        List<KernelStats> found = kernels.stream()
                .filter(kernel -> pattern.matcher(kernel.name()).find())
                .toList();
        if (found.isEmpty()) {
            throw new NoSuchElementException("No kernel matches \"" + regex + "\". " + candidates(kernels));
        }
        return found;
    }

    private static String candidates(List<KernelStats> kernels) {
        return Candidates.list(
                "kernels", kernels.stream().map(KernelSelection::describe).toList());
    }

    private static String describe(KernelStats kernel) {
        String whole = kernel.name();
        if (whole.equals(kernel.shortName())) {
            return whole;
        }
        return kernel.shortName() + "  "
                + (whole.length() > SHOWN_CHARACTERS ? whole.substring(0, SHOWN_CHARACTERS) + "..." : whole);
    }
}
