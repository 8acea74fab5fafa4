package io.warpgauge.internal.agent;

import org.jspecify.annotations.Nullable;

/** The agent's entry. It is compiled for Java 8, so that an older JVM which is given it runs on unrecorded. */
public final class Agent {
    /** The property that says why the last capture didn't start. It is empty if it did. */
    public static final String OUTCOME = "io.warpgauge.internal.captureRefusal";

    private static final int JDK_17_CLASS_VERSION = 61;

    private Agent() {}

    public static void premain(@Nullable String options) {
        if (Double.parseDouble(System.getProperty("java.class.version")) < JDK_17_CLASS_VERSION) {
            System.err.println(
                    "[warpgauge] WARNING: This JVM is not recorded. Warpgauge needs JDK 17 or later, but it is "
                            + System.getProperty("java.version") + ".");
            return;
        }
        try {
            ProgramRecording.start(options == null ? "" : options);
        } catch (SecurityException refused) {
            System.err.println("[warpgauge] WARNING: This JVM is not recorded, as its security manager refuses: "
                    + refused.getMessage() + ". Grant java.security.AllPermission to warpgauge-agent.jar.");
        } catch (LinkageError missing) {
            System.err.println(
                    "[warpgauge] WARNING: This JVM is not recorded, as its runtime lacks something: " + missing + ".");
        }
    }

    /** Is called in a running JVM, which must come to no harm. Whoever attached reads the outcome from a property. */
    public static void agentmain(String request) {
        try {
            System.setProperty(
                    OUTCOME,
                    Double.parseDouble(System.getProperty("java.class.version")) < JDK_17_CLASS_VERSION
                            ? "Warpgauge needs JDK 17 or later, but it is " + System.getProperty("java.version")
                            : Capture.start(request));
        } catch (RuntimeException | LinkageError e) {
            System.setProperty(OUTCOME, String.valueOf(e));
        }
    }
}
