package dev.cartwheel.jt808.protocol.area;

import dev.cartwheel.jt808.protocol.layout.CalendarTime;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.layout.Wire.AtMost;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Degrees;
import dev.cartwheel.jt808.protocol.layout.Wire.IfBit;
import dev.cartwheel.jt808.protocol.layout.Wire.IfValue;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Selector;
import dev.cartwheel.jt808.protocol.layout.Wire.Since;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that set, delete and query areas and routes.
 *
 * <p>{@code attributes} has the bits of {@link AreaAttribute}, which decide the optional fields and
 * the signs of coordinates. {@code action} is 0 update, 1 append, 2 modify. A delete with no ids
 * deletes every area of that shape.
 */
public sealed interface AreaMessage extends Message {
    int MAX_DELETED = 125;

    @Id(0x8600)
    record SetCircles(@U8 int action, @Counted(1) List<Circle> items) implements AreaMessage {}

    @Id(0x8601)
    record DeleteCircles(@Counted(1) @AtMost(MAX_DELETED) List<@U32 Long> ids)
            implements AreaMessage {}

    @Id(0x8602)
    record SetRectangles(@U8 int action, @Counted(1) List<Rectangle> items)
            implements AreaMessage {}

    @Id(0x8603)
    record DeleteRectangles(@Counted(1) @AtMost(MAX_DELETED) List<@U32 Long> ids)
            implements AreaMessage {}

    @Id(0x8604)
    record SetPolygon(
            @U32 long id,
            @U16 @Selector int attributes,
            @IfBit(0) @Nullable Window window,
            @IfBit(1) @Nullable SpeedLimit speedLimit,
            @Counted(2) List<Point> points,
            @IfBit(1) @Since(Version.V2019) @U16 @Nullable Integer nightMaxSpeedKmh,
            @Since(Version.V2019) @Prefixed(2) @Default @Nullable String name)
            implements AreaMessage {}

    @Id(0x8605)
    record DeletePolygons(@Counted(1) @AtMost(MAX_DELETED) List<@U32 Long> ids)
            implements AreaMessage {}

    @Id(0x8606)
    record SetRoute(
            @U32 long id,
            @U16 @Selector int attributes,
            @IfBit(0) @Nullable Window window,
            @Counted(2) List<RoutePoint> points,
            @Since(Version.V2019) @Prefixed(2) @Default @Nullable String name)
            implements AreaMessage {}

    @Id(0x8607)
    record DeleteRoutes(@Counted(1) @AtMost(MAX_DELETED) List<@U32 Long> ids)
            implements AreaMessage {}

    /** {@code shape} is 1 circle, 2 rectangle, 3 polygon, 4 route. No ids asks for all. */
    @Id(value = 0x8608, reply = 0x0608)
    record QueryAreas(@U8 int shape, @Counted(4) @Default List<@U32 Long> ids)
            implements AreaMessage {}

    /** The bodies of the messages that would set the areas found. */
    @Id(value = 0x0608, reply = Id.NONE)
    record AreasReply(
            @U8 @Selector int shape,
            @IfValue(1) @Counted(4) @Nullable List<SetCircles> circles,
            @IfValue(2) @Counted(4) @Nullable List<SetRectangles> rectangles,
            @IfValue(3) @Counted(4) @Nullable List<SetPolygon> polygons,
            @IfValue(4) @Counted(4) @Nullable List<SetRoute> routes)
            implements AreaMessage {}

    record Circle(
            @U32 long id,
            @U16 @Selector int attributes,
            Point centre,
            @U32 long radiusM,
            @IfBit(0) @Nullable Window window,
            @IfBit(1) @Nullable SpeedLimit speedLimit,
            @IfBit(1) @Since(Version.V2019) @U16 @Nullable Integer nightMaxSpeedKmh,
            @Since(Version.V2019) @Prefixed(2) @Default @Nullable String name) {}

    record Rectangle(
            @U32 long id,
            @U16 @Selector int attributes,
            Point topLeft,
            Point bottomRight,
            @IfBit(0) @Nullable Window window,
            @IfBit(1) @Nullable SpeedLimit speedLimit,
            @IfBit(1) @Since(Version.V2019) @U16 @Nullable Integer nightMaxSpeedKmh,
            @Since(Version.V2019) @Prefixed(2) @Default @Nullable String name) {}

    record Point(
            @Degrees(negativeBit = 6, max = 90) double latitude,
            @Degrees(negativeBit = 7, max = 180) double longitude) {}

    /**
     * A point and the segment from it to the next.
     *
     * @param attributes bit 0 driving time, 1 speed limit, 2 south, 3 west
     */
    record RoutePoint(
            @U32 long id,
            @U32 long segmentId,
            @Degrees(negativeBit = 2, max = 90) double latitude,
            @Degrees(negativeBit = 3, max = 180) double longitude,
            @U8 int widthM,
            @U8 @Selector(governsEarlier = true) int attributes,
            @IfBit(0) @Nullable DrivingTime drivingTime,
            @IfBit(1) @Nullable SpeedLimit speedLimit,
            @IfBit(1) @Since(Version.V2019) @U16 @Nullable Integer nightMaxSpeedKmh) {}

    record Window(CalendarTime startTime, CalendarTime endTime) {}

    /** An alarm is raised after {@code overspeedS} seconds above the speed. */
    record SpeedLimit(@U16 int maxSpeedKmh, @U8 int overspeedS) {}

    record DrivingTime(@U16 int tooLongS, @U16 int tooShortS) {}
}
