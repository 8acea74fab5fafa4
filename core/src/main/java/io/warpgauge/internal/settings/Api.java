package io.warpgauge.internal.settings;

/** The API whose work a process records. */
public enum Api {
    CUDA("warpgauge-native"),
    OPENCL("warpgauge-opencl");

    private final String artifact;

    Api(String artifact) {
        this.artifact = artifact;
    }

    /** Returns the artifact that has its recorder. */
    public String artifact() {
        return "io.warpgauge:" + artifact;
    }
}
