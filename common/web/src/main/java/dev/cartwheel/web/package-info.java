/** What the HTTP API does alike on every route. Nothing here needs servlets. */
@NullMarked
package dev.cartwheel.web;

import org.jspecify.annotations.NullMarked;
