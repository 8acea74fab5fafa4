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
 * Fails a test that, together with its per-test fixtures, leaves GPU memory allocated. A test that doesn't use the GPU passes
 * and prints nothing, so this suits the base class of a whole suite. The nearest one applies.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(JupiterHook.class)
@ResourceLock("org.junit.platform.engine.support.hierarchical.ExclusiveResource.GLOBAL_KEY")
public @interface GpuLeakCheck {
    /** How many bytes may stay allocated, such as a library's workspace. */
    long maxBytes() default 0;
}
