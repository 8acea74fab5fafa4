package io.warpgauge.internal;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks what is public only to serve Warpgauge's other packages. It is not API, and may change in any release.
 *
 * <p>A marked member has the Javadoc tag {@code hidden}. It shares its name with no method of the API, because a compiler loads the
 * parameter types of every overload, and under {@code --release 8} it can't load a record.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.CONSTRUCTOR, ElementType.METHOD})
public @interface Internal {}
