package io.warpgauge.internal.spark;

/** One attempt at a stage. */
record Stage(int id, int attempt) {
    /** Stands for work that belongs to no stage. */
    static final Stage NONE = new Stage(-1, 0);

    String label() {
        return equals(NONE) ? "outside stages" : "stage " + id + (attempt == 0 ? "" : " attempt " + attempt);
    }
}
