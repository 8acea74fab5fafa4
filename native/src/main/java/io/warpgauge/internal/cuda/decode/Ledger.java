package io.warpgauge.internal.cuda.decode;

/**
 * Checks calls against the records that they must give, since CUPTI can lose one without counting it. They are matched by id, so that
 * another thread's records can't stand in for lost ones, and either may be heard of first.
 */
public final class Ledger {
    private final IdSet recorded = new IdSet();
    private IdSet waiting = new IdSet();
    private IdSet due = new IdSet();

    /** Takes the ids of calls that have succeeded. */
    public void called(int[] ids) {
        if (ids.length > 0) {
            recorded.keepNear(ids[0]);
            waiting.compact();
        }
        for (int id : ids) {
            if (!recorded.contains(id)) {
                waiting.add(id);
            }
        }
    }

    void recorded(long correlation) {
        int id = (int) correlation;
        recorded.add(id);
        waiting.remove(id);
        due.remove(id);
    }

    /** Says that the GPU is about to be waited for, so that each call so far must have its record after the flush. */
    public void makeDue() {
        due = waiting;
        waiting = new IdSet();
    }

    /** Returns how many of the calls that were due have no record. */
    long takeShortfall() {
        long missing = due.size();
        due = new IdSet();
        return missing;
    }
}
