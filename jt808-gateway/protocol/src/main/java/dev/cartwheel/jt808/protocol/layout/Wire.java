package dev.cartwheel.jt808.protocol.layout;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The annotations that make a record a layout. Components are in wire order.
 *
 * <p>The Java type says what a field is: a number, a {@code String} (GBK), {@link Bytes}, an {@code
 * Instant} (six BCD bytes in UTC+8), a {@link CalendarTime}, a record, a {@code List} or a {@link
 * Variant}. Text, bytes and lists run to the end of the body unless an annotation bounds them.
 */
public final class Wire {
    private Wire() {}

    /** An unsigned byte. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface U8 {}

    /** Two unsigned bytes, big-endian. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface U16 {}

    /** Four unsigned bytes, big-endian, held in a {@code long}. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface U32 {}

    /** A {@code double} sent as a whole number of tenths. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Tenths {}

    /** Signed degrees, sent as millionths with the sign in a bit of the {@link Selector}. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Degrees {
        int negativeBit();

        /** The largest magnitude allowed; by default whatever four bytes hold. */
        double max() default 4294.967295;
    }

    /** A {@code String} of digits, two to a byte. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Bcd {}

    /** An {@code Instant} sent in UTC. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Utc {}

    /** Takes exactly this many bytes. With several values, the {@link Variant} picks one. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Sized {
        int[] value();

        /** How short text is filled out. Any padding is accepted when reading. */
        Padding[] padding() default Padding.ZEROS;
    }

    /** What fills the rest of a fixed-width text. */
    public enum Padding {
        ZEROS,
        SPACES,
        LEADING_ZEROS
    }

    /** Follows its own length in bytes; the value is the width of that length. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Prefixed {
        int value();

        /** Before this version there is no length, and the field runs to the end of the body. */
        Version since() default Version.V2011;
    }

    /** A list that follows its number of elements; the value is the width of that count. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Counted {
        int value();

        /** The width under a 2019 header, where it differs. */
        int in2019() default 0;

        /** The component that stands between the count and the list, if there is one. */
        String before() default "";
    }

    /** The most elements of a list, or bytes of a text. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface AtMost {
        int value();
    }

    /** A {@code List<Entry<?>>} of additional items or parameters, to the end of the body. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Keyed {
        Table value();
    }

    /** The number that later conditions and signs consult, here and in nested records. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Selector {
        /** Whether it also gives the signs of fields before it, and so is looked at first. */
        boolean governsEarlier() default false;
    }

    /** Present only when this bit of the {@link Selector} is set. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface IfBit {
        int value();
    }

    /** Present only when the {@link Selector} has this value. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface IfValue {
        int value();
    }

    /** Present except when the {@link Selector} has this value. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface UnlessValue {
        int value();
    }

    /** Present from this version on. For an older terminal the value is left out. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Since {
        Version value();
    }

    /** Present up to and including this version. For a newer terminal the value is left out. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Until {
        Version value();
    }

    /** The body may end before this field. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Trailing {}

    /** The value of a field that is not given: a number, or by default empty. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    public @interface Default {
        String value() default "";
    }

    /** A method whose result is added to the JSON, and ignored when JSON is read. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface Derived {}
}
