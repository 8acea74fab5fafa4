package io.warpgauge.internal.recording;

/** One source of a recording's rows. {@link Probes} has the list. */
interface Probe {
    void start();

    /** Brings the sink up to date, as far as the cut's depth asks, and adds what it learned to the cut. */
    void edge(Cut cut);

    /** Gives the sink nothing more. It is called once, even if the start or the last edge threw. */
    void stop();
}
