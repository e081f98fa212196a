package dev.cartwheel.jt808.server;

import io.netty.buffer.ByteBuf;

/** The transport under a {@link Connection}: a TCP socket, or a UDP address. */
interface Link {
    /** Takes over the buffer, which holds whole frames. */
    void write(ByteBuf frames);

    /** Sends what was written, and pauses or resumes reading as the connection now needs. */
    void flush();

    boolean isWritable();

    /** Goes on with the frames that were held back while the registry was asked. */
    void resume();

    String peer();

    void close();
}
