package io.warpgauge.internal.junit;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/**
 * Whether this JDK and this JUnit will do. The classes that JUnit loads are compiled for Java 8, and ask here before
 * they touch any other. That way, tests which don't use Warpgauge run anywhere.
 */
final class Requirements {
    private static final int JDK_17_CLASS_VERSION = 61;

    /** It came with JUnit 5.8, without which dynamic tests would go unprofiled. */
    private static final String PROOF_OF_JUNIT = "org/junit/jupiter/api/extension/DynamicTestInvocationContext.class";

    private static final @Nullable String UNMET = findUnmet();

    private Requirements() {}

    static boolean jdkWillDo() {
        return Double.parseDouble(System.getProperty("java.class.version")) >= JDK_17_CLASS_VERSION;
    }

    static boolean areMet() {
        return UNMET == null;
    }

    /** Fails a test that needs Warpgauge where it can't run. */
    static void require() {
        if (UNMET != null) {
            ExtensionConfigurationException oneLine = new ExtensionConfigurationException(UNMET);
            oneLine.setStackTrace(new StackTraceElement[0]);
            throw oneLine;
        }
    }

    /** Returns the unmet requirement, if that is why one of our classes could not be loaded. */
    static Optional<String> behind(Optional<Throwable> failure) {
        return failure.filter(Requirements::isOurs).map(ours -> UNMET);
    }

    private static boolean isOurs(Throwable failure) {
        // These errors name the class only in their message.
        String name = String.valueOf(failure.getMessage());
        return (failure instanceof UnsupportedClassVersionError && name.startsWith("io/warpgauge/"))
                || (failure instanceof NoClassDefFoundError && name.endsWith("/InvocationInterceptor"))
                || (failure.getCause() != null && isOurs(failure.getCause()));
    }

    private static @Nullable String findUnmet() {
        if (!jdkWillDo()) {
            return "Warpgauge needs JDK 17 or later, but the tests run on " + System.getProperty("java.version")
                    + ". Run them on a newer JDK; they can still be compiled with --release 8.";
        }
        if (Requirements.class.getClassLoader().getResource(PROOF_OF_JUNIT) == null) {
            return "Warpgauge needs JUnit Jupiter 5.8 or later. Raise the version of org.junit.jupiter in your build.";
        }
        return null;
    }
}
