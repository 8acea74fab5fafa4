package io.warpgauge.internal.gate;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one case of a parameterised test may go by. None of it depends on which other cases run.
 *
 * @param described from what the case is given, so that adding another case moves no baseline
 * @param placed from that and its position, for a case that the description doesn't tell from its siblings
 * @param needsPlace whether that is known to be so
 * @param earlier the folders in which an earlier release may have put its baseline, the likeliest first
 * @param siblingPrefix how the folders of the first format begin, which went by position alone, or empty
 */
public record CaseKeys(
        String described, String placed, boolean needsPlace, List<Earlier> earlier, String siblingPrefix) {
    /**
     * A folder of an earlier release's. It is this case's only if the name in its file is.
     *
     * @param needsSamePosition whether siblings may have shared the folder, so that the position in the name must agree too
     */
    public record Earlier(String key, boolean needsSamePosition) {}

    /** Returns the keys of a test that isn't parameterised. */
    static CaseKeys ofOnly(String key) {
        return new CaseKeys(key, key, false, List.of(), "");
    }

    public String key() {
        return needsPlace ? placed : described;
    }

    /** Returns these keys, for a case whose description a sibling has too. */
    public CaseKeys shared() {
        return new CaseKeys(described, placed, true, earlier, siblingPrefix);
    }

    Stream<String> all() {
        return Stream.concat(Stream.of(described, placed), earlier.stream().map(Earlier::key))
                .distinct();
    }
}
