package dev.cartwheel.jt808.protocol.layout;

/** An edition of JT/T 808. A header cannot tell 2011 from 2013 and reads as 2013. */
public enum Version {
    V2011,
    V2013,
    V2019;

    /** The year, as JSON and command lines spell it. */
    @Override
    public String toString() {
        return name().substring(1);
    }

    public static Version parse(String year) {
        for (Version version : values()) {
            if (version.toString().equals(year)) return version;
        }
        throw new IllegalArgumentException("the version must be 2011, 2013 or 2019, not " + year);
    }

    boolean isBefore(Version other) {
        return compareTo(other) < 0;
    }
}
