/** What every service process shares: default settings, and Nacos or static addresses. */
@NullMarked
package dev.cartwheel.runtime;

import org.jspecify.annotations.NullMarked;
