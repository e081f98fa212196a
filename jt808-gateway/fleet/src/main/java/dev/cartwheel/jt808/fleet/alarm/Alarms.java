package dev.cartwheel.jt808.fleet.alarm;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.fleet.command.Commands;
import dev.cartwheel.jt808.fleet.track.Arrival;
import dev.cartwheel.jt808.fleet.track.Point;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.protocol.location.Bit;
import dev.cartwheel.jt808.protocol.location.LocationMessage.ConfirmAlarm;
import dev.cartwheel.web.Problem;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Lists an alarm once, however many reports repeat it. */
@Component
public final class Alarms {
    private final AlarmMapper mapper;
    private final Commands commands;
    private final TransactionTemplate transactions;
    private final Snowflake ids;
    private final Clock clock;

    Alarms(
            AlarmMapper mapper,
            Commands commands,
            TransactionTemplate transactions,
            Snowflake ids,
            Clock clock) {
        this.mapper = mapper;
        this.commands = commands;
        this.transactions = transactions;
        this.ids = ids;
        this.clock = clock;
    }

    /** Call in the transaction that stored the reports. */
    public void follow(List<Arrival> arrivals) {
        for (Arrival arrival : arrivals) {
            if ((arrival.raised() | arrival.cleared()) != 0) {
                Point point = arrival.report().point();
                Bit.setIn(arrival.cleared(), Alarm.class)
                        .forEach(type -> mapper.clear(point.terminal(), type, point.at()));
                Bit.setIn(arrival.raised(), Alarm.class)
                        .forEach(
                                type -> mapper.insert(RaisedAlarm.of(ids.nextId(), type, arrival)));
            }
        }
    }

    /** Only the first call counts. The terminal is told if the standard lets it clear that bit. */
    RaisedAlarm acknowledge(String terminal, long id, String operator) {
        return requireNonNull(
                transactions.execute(_ -> {
                    RaisedAlarm alarm =
                            mapper.lock(terminal, id).orElseThrow(() -> Problem.notFound("alarm"));
                    if (alarm.acknowledgedAt() != null) {
                        return alarm;
                    }
                    Long command =
                            alarm.type().isSetIn(Alarm.CONFIRMABLE)
                                    ? commands.queue(
                                            terminal,
                                            new ConfirmAlarm(
                                                    alarm.reportSerial(), alarm.type().mask()))
                                    : null;
                    mapper.acknowledge(id, clock.instant(), operator, command);
                    return mapper.lock(terminal, id).orElseThrow();
                }));
    }
}
