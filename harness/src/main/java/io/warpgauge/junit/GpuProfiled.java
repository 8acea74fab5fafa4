package io.warpgauge.junit;

import io.warpgauge.internal.platform.JupiterHook;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Records the GPU work of a test, or of each test in a class, prints a short table, and saves the profile under {@code
 * target/warpgauge/profiles}. The test may take a {@code GpuSession} parameter.
 *
 * <p>The window is the test method alone, without {@code @BeforeEach} and {@code @AfterEach}. It covers every thread,
 * so under JUnit's parallel mode a profiled test runs alone.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(JupiterHook.class)
@ResourceLock("org.junit.platform.engine.support.hierarchical.ExclusiveResource.GLOBAL_KEY")
public @interface GpuProfiled {}
