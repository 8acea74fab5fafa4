package io.warpgauge.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A frame, with all that called it. Stacks share their callers, so each frame of a common start is held once. */
public final class CallStack {
    /** What stands for the outer frames of a stack that was too deep. */
    public static final String CUT = "[outer frames cut]";

    public static final int MOST_FRAMES = 511;

    private final @Nullable CallStack caller;
    private final String frame;
    private final int hash;

    public CallStack(@Nullable CallStack caller, String frame) {
        this.caller = caller;
        this.frame = frame;
        hash = 31 * Objects.hashCode(caller) + frame.hashCode();
    }

    public @Nullable CallStack caller() {
        return caller;
    }

    public String frame() {
        return frame;
    }

    /** Returns the frames from the innermost outwards. */
    public List<String> frames() {
        List<String> frames = new ArrayList<>();
        for (CallStack each = this; each != null; each = each.caller) {
            frames.add(each.frame);
        }
        return frames;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // shared callers end the walk
    public boolean equals(@Nullable Object other) {
        CallStack theirs = other instanceof CallStack stack ? stack : null;
        CallStack ours = this;
        while (ours != theirs
                && ours != null
                && theirs != null
                && ours.hash == theirs.hash
                && ours.frame.equals(theirs.frame)) {
            ours = ours.caller;
            theirs = theirs.caller;
        }
        return ours == theirs;
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
