/** How a service writes to its MySQL schema: group commit, idempotency, leases and ids. */
@NullMarked
package dev.cartwheel.store;

import org.jspecify.annotations.NullMarked;
