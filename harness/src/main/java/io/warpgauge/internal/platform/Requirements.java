package io.warpgauge.internal.platform;

import java.util.Optional;

/**
 * Whether this JDK and this JUnit will do. The classes that JUnit loads are compiled for Java 8, and ask here before
 * they touch any other. That way, tests which don't use Warpgauge run anywhere.
 */
final class Requirements {
    private static final int JDK_17_CLASS_VERSION = 61;

    /** It came with JUnit 5.8, without which dynamic tests would go unprofiled. */
    private static final String PROOF_OF_JUNIT = "org/junit/jupiter/api/extension/DynamicTestInvocationContext.class";

    /** It came with version 1.8 of the Platform, which is JUnit 5.8's. */
    private static final String PROOF_OF_PLATFORM = "org/junit/platform/launcher/LauncherSession.class";

    private Requirements() {}

    static boolean jdkWillDo() {
        return Double.parseDouble(System.getProperty("java.class.version")) >= JDK_17_CLASS_VERSION;
    }

    /** Returns whether the Platform's listeners can work. They need no Jupiter. */
    static boolean platformWillDo() {
        return jdkWillDo() && has(PROOF_OF_PLATFORM);
    }

    static boolean hasJupiterAdapter() {
        return has(PROOF_OF_JUNIT) && has("META-INF/services/io.warpgauge.internal.platform.JupiterAdapter");
    }

    private static boolean has(String resource) {
        return Requirements.class.getClassLoader().getResource(resource) != null;
    }

    /** Returns the unmet requirement, if that is why one of our classes could not be loaded. */
    static Optional<String> behind(Optional<Throwable> failure) {
        return failure.filter(Requirements::isOurs).flatMap(ours -> unmetForJupiter());
    }

    private static boolean isOurs(Throwable failure) {
        // These errors name the class only in their message.
        String name = String.valueOf(failure.getMessage());
        return (failure instanceof UnsupportedClassVersionError && name.startsWith("io/warpgauge/"))
                || (failure instanceof NoClassDefFoundError && name.endsWith("/InvocationInterceptor"))
                || (failure.getCause() != null && isOurs(failure.getCause()));
    }

    static Optional<String> unmetForJupiter() {
        if (!jdkWillDo()) {
            return Optional.of(
                    "Warpgauge needs JDK 17 or later, but the tests run on " + System.getProperty("java.version")
                            + ". Run them on a newer JDK; they can still be compiled with --release 8.");
        }
        return has(PROOF_OF_JUNIT)
                ? Optional.empty()
                : Optional.of(
                        "Warpgauge needs JUnit Jupiter 5.8 or later. Raise the version of org.junit.jupiter in your build.");
    }
}
