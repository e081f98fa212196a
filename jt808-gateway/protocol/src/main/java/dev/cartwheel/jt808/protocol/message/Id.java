package dev.cartwheel.jt808.protocol.message;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a message record its id. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Id {
    /** As a {@link #reply}: the receiver's general reply, 0x0001 or 0x8001. */
    int GENERAL = -1;

    /** As a {@link #reply}: the message is not answered. */
    int NONE = 0;

    int value();

    /** The id of the message that answers this one. */
    int reply() default GENERAL;
}
