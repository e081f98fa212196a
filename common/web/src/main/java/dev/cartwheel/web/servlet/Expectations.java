package dev.cartwheel.web.servlet;

import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import org.springframework.util.ClassUtils;

/** Says in a user's words what a value of a Java type must look like. */
final class Expectations {
    private Expectations() {}

    static String of(Class<?> declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared);
        if (type == Long.class || type == Integer.class) {
            return "must be a whole number";
        } else if (Number.class.isAssignableFrom(type)) {
            return "must be a number";
        } else if (type == Boolean.class) {
            return "must be true or false";
        } else if (type == String.class) {
            return "must be a string";
        } else if (type.isEnum()) {
            return "must be one of " + Arrays.toString(type.getEnumConstants());
        } else if (Temporal.class.isAssignableFrom(type)) {
            return "must be an ISO-8601 time with an offset, such as 2027-01-31T10:00:00+08:00";
        }
        return Collection.class.isAssignableFrom(type) ? "must be an array" : "must be one object";
    }
}
