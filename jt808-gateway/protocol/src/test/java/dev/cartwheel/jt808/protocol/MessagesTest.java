package dev.cartwheel.jt808.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.jt808.protocol.area.AreaAttribute;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.protocol.location.Bit;
import dev.cartwheel.jt808.protocol.location.Signal;
import dev.cartwheel.jt808.protocol.location.Status;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.protocol.safety.Peripherals;
import dev.cartwheel.jt808.protocol.session.SessionMessage.ServerTime;
import dev.cartwheel.jt808.protocol.transport.TransportMessage.PassUp;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.ControlVehicle;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

/** Every layout against known bytes, since a wrong layout would still round-trip. */
class MessagesTest {
    private static final Protocol PROTOCOL = Protocol.standard();

    @ParameterizedTest
    @MethodSource("dev.cartwheel.jt808.protocol.Sample#all")
    void bytesAndJsonAgree(Sample sample) {
        Message decoded = sample.decode();
        ObjectNode json = PROTOCOL.toJson(decoded);

        assertThat(decoded.messageId()).isEqualTo(sample.id());
        assertThat(PROTOCOL.encode(PROTOCOL.fromJson(sample.id(), sample.json()), sample.version()))
                .isEqualTo(sample.body());
        assertThat(PROTOCOL.encode(decoded, sample.version())).isEqualTo(sample.body());
        assertThat(PROTOCOL.fromJson(sample.id(), json)).isEqualTo(decoded);
        assertThat(json.findValues("hex"))
                .as("entries left raw")
                .hasSameSizeAs(sample.json().findValues("hex"));
    }

    @Test
    void everyMessageHasASample() {
        Set<Class<?>> sampled =
                Sample.all().stream()
                        .map(sample -> sample.decode().getClass())
                        .collect(Collectors.toSet());

        assertThat(PROTOCOL.types()).allMatch(type -> sampled.contains(type.type()));
    }

    @Test
    void everyReplyIsAKnownMessageInTheOtherDirection() {
        for (MessageType type : PROTOCOL.types()) {
            if (type.replyId() == Id.NONE) continue;
            assertThat(PROTOCOL.type(type.replyId())).as("%s", type).isNotNull();
            assertThat(MessageType.isDownlink(type.replyId()))
                    .isNotEqualTo(MessageType.isDownlink(type.id()));
        }
    }

    @Test
    void aLocationUsesThePublicNames() {
        Packet packet =
                Frames.decode(
                        "7e0200402201000000000139000000030009000000000000000301cd9410072957f0001401c8005a250601083000010400003039007e");

        assertThat(Frames.json(PROTOCOL.toJson(packet).toString()))
                .isEqualTo(
                        Frames.json(
                                """
                                {messageId:'0x0200',name:'Location',version:'2019',terminal:'00000000013900000003',serial:9,
                                 body:{alarm:0,status:3,latitude:30.25,longitude:120.15,altitudeM:20,speedKmh:45.6,heading:90,
                                       time:'2025-06-01T08:30:00+08:00',extras:[{id:'0x01',name:'mileageKm',value:1234.5}],
                                       alarms:[],fixed:true,states:['IGNITION_ON','FIXED']}}\
                                """));
    }

    @Test
    void bitsAreWhereTheStandardPutsThem() {
        assertThat(Alarm.values()).hasSize(32);
        assertThat(Bit.setIn(0x8082_2001L, Alarm.class))
                .containsExactly(
                        Alarm.EMERGENCY,
                        Alarm.OVERSPEED_WARNING,
                        Alarm.BLIND_SPOT_FAULT,
                        Alarm.OFF_ROUTE,
                        Alarm.UNAUTHORISED_DOOR);
        assertThat(Alarm.CONFIRMABLE).isEqualTo(0x1870_0009L);
        assertThat(Bit.setIn(0x44_1020, Status.class))
                .containsExactly(
                        Status.OBFUSCATED, Status.DOORS_LOCKED, Status.USING_GPS, Status.MOVING);
        assertThat(Signal.CLUTCH.mask()).isEqualTo(1 << 14);
        assertThat(Bit.setIn(0xC100, AreaAttribute.class))
                .containsExactly(
                        AreaAttribute.DOORS_STAY_SHUT,
                        AreaAttribute.RADIO_OFF_INSIDE,
                        AreaAttribute.DETAILED_GNSS_INSIDE);
    }

    @Test
    void everyDayOfTheCenturyRoundTrips() {
        for (var day = LocalDate.of(2000, 1, 1); day.getYear() < 2100; day = day.plusDays(1)) {
            var time = new ServerTime(day.atTime(23, 59, 59).toInstant(ZoneOffset.UTC));
            assertThat(PROTOCOL.decode(0x8004, Version.V2019, PROTOCOL.encode(time, Version.V2019)))
                    .isEqualTo(time);
        }
    }

    @Test
    void oneCommandServesTerminalsOfEveryVersion() {
        Message text = PROTOCOL.fromJson(0x8300, Frames.json("{text:'A'}"));
        Message lock = ControlVehicle.lockDoors(true);

        assertThat(PROTOCOL.encode(text, Version.V2013).hex()).isEqualTo("0441");
        assertThat(PROTOCOL.encode(text, Version.V2019).hex()).isEqualTo("040141");
        assertThat(PROTOCOL.encode(lock, Version.V2013).hex()).isEqualTo("01");
        assertThat(PROTOCOL.encode(lock, Version.V2019).hex()).isEqualTo("0001000100");
    }

    @Test
    void peripheralReportsAreFoundInPassThroughData() {
        assertThat(new PassUp(0xF7, Frames.bytes("01 64 05 01 00000002")).peripherals())
                .isEqualTo(List.of(new Peripherals.StateReport(0x64, new Peripherals.State(1, 2))));
        assertThat(
                        new PassUp(0xF8, Frames.bytes("01 65 0c 0141 0142 0143 0144 0145 0146"))
                                .peripherals())
                .isEqualTo(
                        List.of(
                                new Peripherals.DescriptionReport(
                                        0x65,
                                        new Peripherals.Description(
                                                "A", "B", "C", "D", "E", "F"))));
        assertThat(new PassUp(0xF7, Frames.bytes("6f6b")).peripherals()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    0x8300 | []                               | the body must be an object
                    0x8300 | {}                               | text is required
                    0x8300 | {text:5}                         | text must be a string
                    0x8300 | {txt:'a'}                        | txt is not a field here; the fields are [flags, text, type]
                    0x8300 | {text:'a',flags:256}             | flags must be a whole number from 0 to 255
                    0x8300 | {text:'a',flags:1.5}             | flags must be a whole number from 0 to 255
                    0x8300 | {text:'a',flags:1e30}            | flags must be a whole number from 0 to 255
                    0x8300 | {text:'🚚'}                      | text holds U+1F69A, which GBK does not have
                    0x8400 | {type:0,phone:'123456789012345678901'} | phone takes 21 bytes but at most 20 fit
                    0x8601 | {}                               | ids is required
                    0x8601 | {ids:[1,null]}                   | ids[1] must be a whole number from 0 to 4294967295
                    0x8900 | {type:1,dataHex:'abc'}           | dataHex must be pairs of hex digits
                    0x8A00 | {exponent:3,modulusHex:'00'}     | modulusHex must take 128 bytes, not 1
                    0x8004 | {time:'2025-06-01T08:30:00'}     | time must be a time with an offset, such as 2025-06-01T08:30:00+08:00
                    0x8004 | {time:'1999-06-01T08:30:00Z'}    | time must be in the years 2000 to 2099
                    0x8500 | {flags:1}                        | controls is required for a 2019 terminal
                    0x8103 | {parameters:[{id:1,value:'a'}]}  | parameters[0].value must be a whole number from 0 to 4294967295
                    0x8103 | {parameters:[{name:'x',value:1}]} | parameters[0].name is not known
                    0x8103 | {parameters:[{id:61441,value:1}]} | parameters[0].id is not known, so its value must be given as hex
                    0x8103 | {parameters:[{id:1}]}            | parameters[0] needs one of value and hex
                    0x8103 | {parameters:[{id:2,name:'plate',value:1}]} | parameters[0].name is not the name of 0x0002
                    0x8604 | {id:1,attributes:1,points:[]}    | window is required when bit 0 of attributes is set
                    0x8604 | {id:1,attributes:0,points:[],speedLimit:{maxSpeedKmh:1,overspeedS:1}} | speedLimit is allowed only when bit 1 of attributes is set
                    0x8604 | {id:1,attributes:0,points:[{latitude:120,longitude:30}]} | points[0].latitude must be a number from -90 to 90
                    0x8604 | {id:1,attributes:0,points:[{latitude:-1,longitude:30}]} | points[0].latitude must be negative exactly when bit 6 of the status or attributes is set
                    0x0805 | {replySerial:1,result:0,ids:5}   | ids must be an array
                    0x0702 | {cardState:1,name:'a'}           | name needs the fields before it
                    0x8F01 | {}                               | the body of the unknown message 0x8F01 can be given only in hex
                    """)
    void aBadCommandNamesItsField(String id, String json, String message) {
        assertThatThrownBy(() ->
                        PROTOCOL.encode(
                                PROTOCOL.fromJson(MessageType.parseId(id), Frames.json(json)),
                                Version.V2019))
                .isInstanceOf(FieldException.class)
                .hasMessage(message);
    }

    @ParameterizedTest
    @CsvSource({
        "0x0200, 00000000 00000003 01cd94, latitude needs 4 bytes but has 3",
        "0x0704, ffff 00, items[0] needs 2 bytes but has 0",
        "0x0701, ffffffff 00, dataHex needs 4294967295 bytes but has 1",
        "0x0001, 0001 0002 00 ff, the body has 1 more bytes than its layout"
    })
    void aMalformedBodyNamesItsField(String id, String hex, String message) {
        Frame frame =
                Frames.frame(
                        Frames.wire(
                                new Header(
                                        MessageType.parseId(id), Address.of("1", Version.V2013), 0),
                                Frames.bytes(hex)));

        assertThat(PROTOCOL.isWellFormed(frame)).isFalse();
        assertThatThrownBy(() -> PROTOCOL.decode(frame))
                .isInstanceOf(FieldException.class)
                .hasMessage(message);
    }
}
