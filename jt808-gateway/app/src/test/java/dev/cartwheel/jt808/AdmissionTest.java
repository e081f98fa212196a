package dev.cartwheel.jt808;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.auth.Role;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Deregister;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class AdmissionTest extends GatewayTest {
    private final String path = "/terminals/" + number;

    @ParameterizedTest
    @EnumSource(Version.class)
    void aProvisionedTerminalRegistersAndItsCodeWorksOnAnyLaterConnection(Version version) {
        assertThat(API.put("/terminals/000" + number, "{plate:'浙A12345'}").status()).isEqualTo(201);
        Address address = Address.of(number, version);
        RegisterReply reply = closing(Device.overTcp(address, PORT)).register("T000001");
        assertThat(reply.result()).isEqualTo(RegisterReply.SUCCESS);
        assertThat(reply.authCode()).matches("[A-Z2-9]{16}");

        assertThat(
                        closing(Device.overTcp(address, SECOND_PORT))
                                .result(new Authenticate(reply.authCode())))
                .isZero();

        JsonNode shown = terminal(number);
        assertThat(shown.path("online").asBoolean()).isTrue();
        assertThat(shown.path("version").asString()).isEqualTo(version.toString());
        assertThat(shown.path("plate").asString()).isEqualTo("浙A12345");
        assertThat(shown.at("/hardware/claimedPlate").asString()).isEqualTo("测A00001");
        assertThat(shown.toString()).doesNotContain(reply.authCode());
    }

    @Test
    void aStrangerIsRefusedAndListed() {
        Device stranger = connect(number, PORT);
        assertThat(stranger.register("T000001").result()).isEqualTo(RegisterReply.TERMINAL_UNKNOWN);
        assertThat(stranger.result(new Authenticate("ANYTHING"))).isEqualTo(Result.FAILURE);

        JsonNode refusal = API.get("/terminal-refusals").ok().at("/items/0");
        assertThat(refusal.path("number").asString()).isEqualTo(number);
        assertThat(refusal.path("reason").asString()).isEqualTo("UNKNOWN_TERMINAL");
        assertThat(refusal.path("count").asInt()).isEqualTo(2);
        assertThat(refusal.path("peer").asString()).startsWith("127.0.0.1:");
    }

    @Test
    void otherHardwareIsRefusedUntilTheBindingIsReset() {
        API.put(path, "{plate:'A1'}").ok();
        Device first = connect(number, PORT);
        String code = first.register("T000001").authCode();
        assertThat(first.register("T000001").authCode()).isEqualTo(code);
        assertThat(first.result(new Authenticate(code))).isZero();
        Device other = connect(number, PORT);
        assertThat(other.register("T000002"))
                .isEqualTo(new RegisterReply(1, RegisterReply.TERMINAL_TAKEN, ""));

        API.delete(path + "/binding").ok();

        first.expectClose();
        assertThat(other.register("T000002").authCode()).hasSize(16).isNotEqualTo(code);
        assertThat(connect(number, PORT).result(new Authenticate(code))).isEqualTo(Result.FAILURE);
    }

    @Test
    void nothingBeforeAuthenticationIsStored() {
        provision(number);
        Device device = connect(number, PORT);
        assertThat(device.result(fix(ago(30), 0))).isEqualTo(Result.FAILURE);
        assertThat(device.result(new Authenticate("WRONG"))).isEqualTo(Result.FAILURE);
        assertThat(device.result(new Heartbeat())).isEqualTo(Result.FAILURE);
        assertThat(device.result(new Deregister())).isEqualTo(Result.FAILURE);
        Instant time = ago(10);
        device.authenticated().report(fix(time, 0));

        assertThat(track(number, 1).at("/0/time").asString()).isEqualTo(time.toString());
    }

    @Test
    void aConnectionCannotSpeakForAnotherTerminal() {
        String other = newNumber();
        provision(other);
        Device device = online();
        device.write(connect(other, PORT).frame(fix(ago(5), 0)));
        assertThat(device.next(PlatformReply.class).result()).isEqualTo(Result.FAILURE);
        assertThat(published(TopicNames.TERMINAL_MESSAGES, other)).isEmpty();
    }

    @Test
    void reportsSentOnTheHeelsOfTheCodeWaitForItsVerdict() {
        provision(number);
        Device device = connect(number, PORT);
        device.write(
                Bytes.join(
                        List.of(
                                device.frame(new Authenticate(Device.CODE + "\0\0")),
                                device.frame(fix(ago(5), 0)))));
        assertThat(device.next().body()).isEqualTo(new PlatformReply(1, 0x0102, 0));
        assertThat(device.next().body()).isEqualTo(new PlatformReply(2, 0x0200, 0));
    }

    @Test
    void guessingCodesEndsTheConnection() {
        provision(number);
        Device device = connect(number, PORT);
        for (int guess = 0; guess < 10; guess++) {
            assertThat(device.result(new Authenticate("GUESS" + guess))).isEqualTo(Result.FAILURE);
        }
        device.send(new Authenticate(Device.CODE));
        device.expectClose();
    }

    @Test
    void anImportedCodeSurvivesAnEditAndARegistrationByAnyone() {
        provision(number);
        assertThat(API.put(path, "{plate:'B2'}").status()).isEqualTo(200);
        assertThat(connect(number, PORT).register("T000009").result())
                .isEqualTo(RegisterReply.TERMINAL_TAKEN);
        connect(number, PORT).authenticated().authenticated().report(new Heartbeat());
    }

    @Test
    void onlyAFirstCodeInsideTheWindowIsAdopted() {
        String late = newNumber();
        API.put(path, "{plate:'A1'}").ok();
        API.put("/terminals/" + late, "{plate:'A2'}").ok();
        Device device = connect(number, PORT);
        assertThat(device.result(new Authenticate("OLD"))).isEqualTo(Result.FAILURE);

        assertThat(API.put("/terminal-adoption-window", "{seconds:600}").status()).isEqualTo(201);
        assertThat(device.result(new Authenticate(""))).isEqualTo(Result.FAILURE);
        assertThat(device.result(new Authenticate("OLD"))).isZero();
        assertThat(connect(number, PORT).result(new Authenticate("SECOND")))
                .isEqualTo(Result.FAILURE);
        assertThat(connect(newNumber(), PORT).result(new Authenticate("OLD")))
                .isEqualTo(Result.FAILURE);

        assertThat(API.put("/terminal-adoption-window", "{seconds:1}").status()).isEqualTo(200);
        await().until(() -> !API.get("/terminal-adoption-window").ok().path("open").asBoolean());
        assertThat(connect(late, PORT).result(new Authenticate("OLD"))).isEqualTo(Result.FAILURE);
        assertThat(connect(number, PORT).result(new Authenticate("OLD"))).isZero();
    }

    @Test
    void deregisteringGivesUpTheCodeButNotTheNumber() {
        API.put(path, "{plate:'A1'}").ok();
        Device device = connect(number, PORT);
        String code = device.register("T000001").authCode();
        device.report(new Authenticate(code), new Deregister());

        awaitOnline(number, false);
        assertThat(device.result(new Authenticate(code))).isEqualTo(Result.FAILURE);
        assertThat(device.register("T000002").result()).isEqualTo(RegisterReply.TERMINAL_TAKEN);
        assertThat(device.register("T000001").authCode()).hasSize(16).isNotEqualTo(code);
    }

    @Test
    void retiringDisconnectsAndKeepsTheTrack() {
        Device device = online();
        device.report(fix(ago(5), 0));
        String command = API.command(number, "{messageId:'0x8201'}");
        device.next();

        API.delete(path).ok();

        device.expectClose();
        API.get(path).refused(404);
        assertThat(track(number, 1).at("/0/fixed").asBoolean()).isTrue();
        assertThat(API.ended(command).path("reason").asString()).isEqualTo("retired");
        assertThat(connect(number, PORT).result(new Authenticate(Device.CODE)))
                .isEqualTo(Result.FAILURE);
        assertThat(API.put(path, "{plate:'A1'}").status()).isEqualTo(201);
    }

    @Test
    void aTakeoverPublishesNothingAndTheLastCloseGoesOffline() throws IOException {
        Device first = online();
        Device second = connect(number, PORT).authenticated();
        first.expectClose();
        second.report(fix(ago(1), 0));
        assertThat(API.get("/terminals?online=true&limit=1000").ok().findValuesAsString("number"))
                .contains(number);

        second.close();

        awaitOnline(number, false);
        assertThat(API.get("/terminals?online=true&limit=1000").ok().findValuesAsString("number"))
                .doesNotContain(number);
        var events =
                await().until(
                                () -> published(TopicNames.FLEET_EVENTS, number),
                                found -> found.size() >= 2);
        assertThat(
                        events.stream()
                                .map(event ->
                                        new String(
                                                        event.headers()
                                                                .lastHeader("ce_type")
                                                                .value(),
                                                        UTF_8)
                                                + " "
                                                + Api.json(event.value()).path("version")))
                .containsExactly("terminal.came-online 1", "terminal.went-offline 2");
    }

    @Test
    void badRequestsNameTheirFields() {
        assertThat(
                        API.put("/terminals/12-34", "{authCode:'😀',timeZone:'Mars',datum:'BD-09'}")
                                .refused(400))
                .containsExactlyInAnyOrder("number", "plate", "authCode", "timeZone", "datum");
        assertThat(API.put("/terminal-adoption-window", "{seconds:0}").refused(400))
                .containsExactly("seconds");
        assertThat(API.get("/terminals?cursor=5rWL").refused(400)).containsExactly("cursor");
        API.get(path + "/positions").refused(404);
        API.get("/terminals/nobody").refused(404);
        API.get("/terminals", "Authorization", API.bearer(Role.SERVICE)).refused(403);
        assertThat(
                        API.get("//v3/api-docs")
                                .ok()
                                .path("paths")
                                .has("/api/v1/terminals/{number}/commands"))
                .isTrue();
    }
}
