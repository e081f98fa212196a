/** Text, questions, information services, telephone calls and the driver's identity. */
@NullMarked
package dev.cartwheel.jt808.protocol.driver;

import org.jspecify.annotations.NullMarked;
