/** The API's shared rules, applied to a Spring MVC service. */
@NullMarked
package dev.cartwheel.web.servlet;

import org.jspecify.annotations.NullMarked;
