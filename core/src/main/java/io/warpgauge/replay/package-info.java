/** Replays a profile, several ranks' profiles or your own events through callbacks. Start at {@link Replay}. */
@NullMarked
package io.warpgauge.replay;

import org.jspecify.annotations.NullMarked;
