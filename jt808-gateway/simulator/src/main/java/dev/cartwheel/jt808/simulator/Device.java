package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformResendRequest;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import org.jspecify.annotations.Nullable;

/**
 * One terminal's side of the protocol. It has no socket or clock: frames and the time, in
 * milliseconds since the fleet started, are handed to it.
 */
final class Device {
    private static final int SILENT_WAITS = 3;

    private enum State {
        OFFLINE,
        SIGNING_IN,
        ONLINE
    }

    private record Answered(Header header, Bytes body, Message reply) {}

    final Vehicle vehicle;
    final Reports reports;
    final Commands commands;
    private final Plan plan;
    private final Uplink uplink;
    private final Tally tally;
    private final Camera camera;
    private final Reassembler reassembler = new Reassembler(Reassembler.Limits.DEFAULT);

    private State state = State.OFFLINE;
    private @Nullable String code;
    private @Nullable Answered lastAnswered;
    private boolean registering;
    private boolean hasBeenOnline;
    private int signInSerial;
    private long askedAt;
    private boolean awaitsHeartbeatReply;
    private long heardAt;
    private long contentAt;

    Device(Plan plan, int index, Uplink uplink, Tally tally) {
        this.plan = plan;
        this.uplink = uplink;
        this.tally = tally;
        code = plan.authCode;
        registering = code == null;
        vehicle = new Vehicle(uplink.address.version(), plan.routes.apply(index));
        reports = new Reports(plan, vehicle, uplink, tally, (double) index / plan.terminals);
        camera = new Camera(uplink, plan.resendAfter);
        commands = new Commands(plan, uplink.address, vehicle, reports, camera);
    }

    boolean isOnline() {
        return state == State.ONLINE;
    }

    void connected(long now) {
        contentAt = now;
        lastAnswered = null;
        signIn(now);
    }

    void disconnected() {
        state = State.OFFLINE;
    }

    /** Whether the gateway has owed a reply for so long that the connection should be given up. */
    boolean hasLostPatience(long now) {
        return state != State.OFFLINE
                && now - contentAt >= SILENT_WAITS * plan.resendAfter.toMillis();
    }

    void advance(long now) {
        if (isOnline() && !reports.isWaiting() && !awaitsHeartbeatReply) contentAt = now;
        if (state == State.SIGNING_IN && now - askedAt >= plan.resendAfter.toMillis()) signIn(now);
        if (hasBeenOnline) reports.advance(now, isOnline());
        if (!isOnline()) return;
        camera.advance(now);
        if (!awaitsHeartbeatReply && now - heardAt >= commands.heartbeatMillis()) {
            awaitsHeartbeatReply = true;
            uplink.send(new Heartbeat());
        }
    }

    void receive(Header header, Bytes body, long now) {
        heardAt = now;
        contentAt = now;
        awaitsHeartbeatReply = false;
        if (!header.isPiece()) {
            handle(header, body, now);
            return;
        }
        switch (reassembler.accept(header, body, now)) {
            case Reassembler.Held _ -> reply(header, Result.SUCCESS);
            case Reassembler.Refused _ -> reply(header, Result.FAILURE);
            case Reassembler.Complete whole ->
                    handle(
                            new Header(header.messageId(), header.address(), header.serial()),
                            whole.body(),
                            now);
        }
    }

    private void handle(Header header, Bytes body, long now) {
        Message message;
        try {
            message = Protocol.standard().decode(header.messageId(), header.version(), body);
        } catch (FieldException malformed) {
            reply(header, Result.MALFORMED);
            return;
        }
        switch (message) {
            case RegisterReply reply -> onRegistered(reply, now);
            case PlatformReply reply -> onReply(reply, now);
            case MediaUploadReply reply -> camera.onReply(reply, now);
            case PlatformResendRequest request -> camera.onRequest(request);
            default -> onCommand(header, body, message, now);
        }
    }

    private void signIn(long now) {
        state = State.SIGNING_IN;
        askedAt = now;
        Message request =
                registering || code == null
                        ? Hardware.registration(uplink.address)
                        : Hardware.authentication(uplink.address, code);
        signInSerial = uplink.send(request).firstSerial();
    }

    private void onRegistered(RegisterReply reply, long now) {
        if (state != State.SIGNING_IN || reply.replySerial() != signInSerial) return;
        if (reply.result() != RegisterReply.SUCCESS) {
            refused(reply.result());
            return;
        }
        code = reply.authCode();
        registering = false;
        signIn(now);
    }

    private void onReply(PlatformReply reply, long now) {
        if (state == State.SIGNING_IN && reply.replySerial() == signInSerial) {
            if (reply.result() == Result.SUCCESS && !registering) goOnline(now);
            else refused(reply.result());
            return;
        }
        reports.onReply(reply);
        // Over UDP this is the only sign that the gateway has forgotten the session.
        if (reply.result() == Result.FAILURE && isOnline()) {
            state = State.SIGNING_IN;
        }
    }

    private void goOnline(long now) {
        state = State.ONLINE;
        if (!hasBeenOnline) reports.begin(now);
        hasBeenOnline = true;
        reports.resendSentBefore(now, now);
    }

    private void refused(int result) {
        String step = registering ? "registration" : "authentication";
        // A refusal may be passing, so the old code is kept and tried in turn with registering.
        registering = code == null || (!registering && plan.authCode == null);
        tally.refusals++;
        tally.lastProblem =
                "the gateway refused the "
                        + step
                        + " of "
                        + uplink.address.number()
                        + " with result "
                        + result;
    }

    private void onCommand(Header header, Bytes body, Message command, long now) {
        Answered answered = lastAnswered;
        // A command that is sent again is answered again, but carried out once.
        if (answered == null
                || !answered.header().equals(header)
                || !answered.body().equals(body)) {
            tally.commands++;
            answered = new Answered(header, body, commands.answer(command, header.serial(), now));
            lastAnswered = answered;
        }
        uplink.send(answered.reply());
    }

    private void reply(Header to, int result) {
        uplink.send(new TerminalReply(to.serial(), to.messageId(), result));
    }
}
