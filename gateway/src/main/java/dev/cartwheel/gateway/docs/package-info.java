/** One OpenAPI document and one page for the whole API. */
@NullMarked
package dev.cartwheel.gateway.docs;

import org.jspecify.annotations.NullMarked;
