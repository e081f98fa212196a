/** The one public door to the API. */
@NullMarked
package dev.cartwheel.gateway;

import org.jspecify.annotations.NullMarked;
