package dev.cartwheel.jt808.protocol.layout;

/** A family of id-length-value entries. */
public enum Table {
    /** The additional items of a location. */
    ITEMS(1, 0),
    /** Terminal parameters. */
    PARAMETERS(4, 1);

    final int idBytes;
    final int countBytes;

    Table(int idBytes, int countBytes) {
        this.idBytes = idBytes;
        this.countBytes = countBytes;
    }

    String format(long id) {
        return (idBytes == 1 ? "0x%02X" : "0x%04X").formatted(id);
    }
}
