/** The clients' side of the gateway: their connections, and every error as a problem reply. */
@NullMarked
package dev.cartwheel.gateway.edge;

import org.jspecify.annotations.NullMarked;
