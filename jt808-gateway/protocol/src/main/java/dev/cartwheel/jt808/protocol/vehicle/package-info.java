/** Vehicle control, the tachograph, waybills and CAN data. */
@NullMarked
package dev.cartwheel.jt808.protocol.vehicle;

import org.jspecify.annotations.NullMarked;
