package io.warpgauge.junit;

import io.warpgauge.internal.platform.GpuCondition;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Skips a test, or each test in a class, where GPU work can't be recorded, and gives the cause. If {@code
 * warpgauge.required} is true it fails instead. With {@code warpgauge.enabled=false} nothing is loaded, and the test
 * runs if the driver's files are there.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(GpuCondition.class)
public @interface RequiresGpu {}
