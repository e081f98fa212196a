package dev.cartwheel.jt808.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Entry;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.ConfirmAlarm;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationReply;
import dev.cartwheel.jt808.protocol.location.LocationMessage.QueryLocation;
import dev.cartwheel.jt808.protocol.location.Status;
import dev.cartwheel.jt808.protocol.media.MediaMessage.CaptureReply;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.session.RegisterLayout;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import dev.cartwheel.jt808.protocol.terminal.Parameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.Firmware;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.ParametersReply;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.QueryParameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.QueryProperties;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.SetParameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.TerminalProperties;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.ControlVehicle;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.ControlVehicleReply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.JsonNodeFactory;

class SimulatedFleetTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Instant START = Instant.parse("2025-06-01T00:00:00Z");

    private Platform platform;
    private SimulatedFleet fleet;

    @BeforeAll
    static void pollOften() {
        Awaitility.setDefaultPollInterval(Duration.ofMillis(10));
        Awaitility.setDefaultTimeout(PATIENCE);
    }

    @BeforeEach
    void listen() throws IOException {
        platform = new Platform();
    }

    @AfterEach
    void stop() throws IOException {
        if (fleet != null) fleet.close();
        platform.close();
    }

    private SimulatedTerminal online(Plan plan) {
        fleet = plan.start();
        SimulatedTerminal terminal = fleet.terminals().getFirst();
        await().until(terminal::isOnline);
        return terminal;
    }

    private <T extends Message> T ask(Message command, Class<T> replyType) throws IOException {
        int before = platform.all(replyType).size();
        platform.send(command, platform.received.size());
        return await().until(() -> platform.all(replyType), replies -> replies.size() > before)
                .getLast();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void terminalsOfEveryVersionRegisterAndReport(boolean udp) throws Exception {
        fleet =
                platform.plan(udp)
                        .terminals(3)
                        .versions(Version.values())
                        .reportsEach(20)
                        .reportEvery(Duration.ZERO)
                        .timesFrom(START)
                        .start();

        assertThat(fleet.awaitFinished(PATIENCE)).isTrue();
        fleet.close();

        assertThat(platform.all(Register.class))
                .extracting(Register::layout)
                .containsOnly(RegisterLayout.values());
        assertThat(fleet.totals().acknowledged()).isEqualTo(60);
        for (SimulatedTerminal terminal : fleet.terminals()) {
            assertThat(terminal.acknowledged())
                    .extracting(Location::time)
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, 20).mapToObj(START::plusSeconds).toList());
            assertThat(terminal.acknowledged())
                    .extracting(Location::basic)
                    .isSubsetOf(
                            platform.all(Location.class).stream().map(Location::basic).toList());
        }
    }

    @Test
    void anUnansweredReportIsResentUnchangedAndNotRecorded() throws Exception {
        platform.ignoring = packet -> packet.body() instanceof Location;
        SimulatedTerminal terminal = online(platform.plan(false).window(2).reportsEach(5));

        await().until(() -> platform.all(Location.class).size() >= 4);
        assertThat(
                        platform.received.stream()
                                .filter(packet -> packet.body() instanceof Location)
                                .distinct())
                .hasSize(2);
        assertThat(terminal.acknowledged()).isEmpty();

        platform.ignoring = _ -> false;
        assertThat(fleet.awaitFinished(PATIENCE)).isTrue();
        assertThat(terminal.acknowledged()).hasSize(5).doesNotHaveDuplicates();
        assertThat(fleet.totals().resent()).isGreaterThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterARestartItAuthenticatesWithItsOldCode(boolean udp) throws Exception {
        SimulatedTerminal terminal = online(platform.plan(udp));
        int registrations = platform.all(Register.class).size();
        int authentications = platform.all(Authenticate.class).size();

        platform.restart();
        await().until(() -> platform.all(Authenticate.class).size() > authentications);
        fleet.stopReporting();

        assertThat(fleet.awaitFinished(PATIENCE)).isTrue();
        assertThat(platform.all(Register.class)).hasSize(registrations);
        assertThat(terminal.acknowledged()).hasSize((int) fleet.totals().reports());
    }

    @Test
    void reportsMadeOutOfCoverageArriveAsABatch() {
        online(platform.plan(false)).loseCoverage(Duration.ofMillis(200));

        LocationBatch batch =
                await().until(() -> platform.all(LocationBatch.class), found -> !found.isEmpty())
                        .getFirst();

        assertThat(batch.type()).isEqualTo(1);
        assertThat(batch.items()).hasSizeBetween(2, 20);
    }

    @Test
    void refusalsAreCountedAndExplained() {
        platform.registerResult = RegisterReply.TERMINAL_UNKNOWN;
        fleet = platform.plan(false).start();

        Totals totals = await().until(fleet::totals, now -> now.refusals() > 0);

        assertThat(totals.lastProblem())
                .isEqualTo("the gateway refused the registration of 13800000000 with result 4");
        assertThat(totals.online()).isZero();
        assertThat(totals.reports()).isZero();
    }

    @Test
    void aRejectedReportIsNotAcknowledged() throws Exception {
        platform.reportResult = Result.MALFORMED;
        SimulatedTerminal terminal =
                online(platform.plan(false).authCode(Platform.CODE).reportsEach(3));

        assertThat(fleet.awaitFinished(PATIENCE)).isTrue();
        assertThat(fleet.totals().rejected()).isEqualTo(3);
        assertThat(terminal.acknowledged()).isEmpty();
        assertThat(platform.all(Register.class)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"V2013", "V2019"})
    void commandsAreObeyedAndAnswered(Version version) throws Exception {
        SimulatedTerminal terminal = online(platform.plan(false).versions(version).reportsEach(0));
        Entry<?> speed = Parameters.MAX_SPEED_KMH.with(80L);

        terminal.follow(Route.through(0, new Route.Waypoint(-33.9, -70.6)));
        terminal.raise(Alarm.EMERGENCY);
        Location raised = ask(new QueryLocation(), LocationReply.class).location();
        ask(new ConfirmAlarm(0, Alarm.EMERGENCY.mask()), TerminalReply.class);
        Location locked = ask(ControlVehicle.lockDoors(true), ControlVehicleReply.class).location();
        ask(new SetParameters(List.of(speed)), TerminalReply.class);

        assertThat(raised.latitude()).isEqualTo(-33.9);
        assertThat(raised.alarms()).containsExactly(Alarm.EMERGENCY);
        assertThat(locked.alarms()).isEmpty();
        assertThat(locked.states()).contains(Status.DOORS_LOCKED);
        assertThat(ask(new QueryParameters(List.of(0x55L)), ParametersReply.class).parameters())
                .containsExactly(speed);
        assertThat(ask(new QueryProperties(), TerminalProperties.class).terminalId())
                .isEqualTo("0000000");
        assertThat(ask(new RawMessage(0x8F01, Bytes.EMPTY), TerminalReply.class).result())
                .isEqualTo(Result.UNSUPPORTED);
        assertThat(ask(new RawMessage(0x8202, Bytes.EMPTY), TerminalReply.class).result())
                .isEqualTo(Result.MALFORMED);
    }

    @Test
    void aSplitCommandIsAnsweredPieceByPiece() throws Exception {
        SimulatedTerminal terminal = online(platform.plan(false).reportsEach(0));
        var firmware = new Firmware(0, "CWSIM", "2", Bytes.copyOf(new byte[2500]));

        platform.send(firmware, 40);

        await().untilAsserted(() ->
                assertThat(platform.all(TerminalReply.class))
                        .extracting(TerminalReply::replySerial)
                        .containsExactly(40, 41, 42));
        assertThat(terminal.commands()).containsExactly(firmware);
    }

    @Test
    void aPhotoIsTakenOnceAndItsLostPieceResent() throws Exception {
        online(platform.plan(false).reportsEach(0).resendAfter(PATIENCE));
        Message capture =
                Protocol.standard()
                        .fromJson(0x8801, JsonNodeFactory.instance.objectNode().put("channel", 1));
        platform.send(capture, 7);
        platform.send(capture, 7);
        List<CaptureReply> replies =
                await().until(() -> platform.all(CaptureReply.class), found -> found.size() == 2);
        int total =
                await().until(this::pieces, found -> !found.isEmpty())
                        .getFirst()
                        .header()
                        .packageTotal();
        List<Packet> sent = await().until(this::pieces, found -> found.size() == total);

        platform.send(new MediaUploadReply(replies.getFirst().ids().getFirst(), List.of(2)), 8);

        assertThat(await().until(this::pieces, found -> found.size() > total).getLast())
                .isEqualTo(sent.get(1));
        assertThat(replies.getLast()).isEqualTo(replies.getFirst());
        Bytes whole =
                Bytes.join(sent.stream().map(piece -> ((RawMessage) piece.body()).body()).toList());
        var upload = (MediaUpload) Protocol.standard().decode(0x0801, Version.V2013, whole);
        assertThat(ImageIO.read(new ByteArrayInputStream(upload.data().toArray())).getWidth())
                .isEqualTo(320);
    }

    private List<Packet> pieces() {
        return platform.received.stream().filter(packet -> packet.header().isPiece()).toList();
    }
}
