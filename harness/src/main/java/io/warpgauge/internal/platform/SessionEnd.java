package io.warpgauge.internal.platform;

import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Fails a launch in which an annotated JUnit 4 test passed under rules that didn't include Warpgauge's. */
public final class SessionEnd implements LauncherSessionListener {
    @Override
    public void launcherSessionClosed(LauncherSession session) {
        if (Requirements.platformWillDo()) {
            OtherEngines.requireAllWereEnforced();
        }
    }
}
