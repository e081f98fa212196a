package dev.cartwheel.jt808.fleet.command;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.fleet.FleetSettings;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.messaging.wakeup.Notifier;
import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.store.AfterCommit;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.Loops;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The durable queue of commands: adds them, ends them, and lets requests wait for their end. */
@Component
public final class Commands {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final int BATCH = 500;

    private final CommandMapper mapper;
    private final Terminals terminals;
    private final Protocol protocol;
    private final FleetSettings settings;
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final Snowflake ids;
    private final Clock clock;
    private final Notifier<Command> endings;
    private final Wakeups.Channel peers;
    private volatile Runnable onQueued = () -> {};

    Commands(
            CommandMapper mapper,
            Terminals terminals,
            Protocol protocol,
            FleetSettings settings,
            TransactionTemplate transactions,
            Batches batches,
            Snowflake ids,
            Clock clock,
            Wakeups wakeups,
            Loops loops) {
        this.mapper = mapper;
        this.terminals = terminals;
        this.protocol = protocol;
        this.settings = settings;
        this.transactions = transactions;
        this.batches = batches;
        this.ids = ids;
        this.clock = clock;
        this.endings =
                new Notifier<>(
                        "command-endings",
                        POLL,
                        wakeups,
                        loops,
                        waitedFor ->
                                mapper.endedAmong(new IdList(waitedFor)).stream()
                                        .collect(
                                                Collectors.toMap(Command::id, command -> command)));
        this.peers = wakeups.open("commands", _ -> onQueued.run());
        loops.add("command-expiry", this::expire);
    }

    /** Queues a command of the gateway's own, in the caller's transaction, and gives its id. */
    public long queue(String terminal, Message message) {
        var order =
                new Command.Order(
                        message.messageId(),
                        Command.Order.text(protocol.toJson(message)),
                        false,
                        settings.commandTimeout(),
                        settings.commandResends(),
                        settings.commandExpiry());
        return insert(terminal, order, null).id();
    }

    public void failOpen(String terminal, String reason) {
        end(
                mapper.openFor(terminal).stream()
                        .map(id ->
                                new CommandMapper.Ending(
                                        id, Command.State.FAILED, reason, null, clock.instant()))
                        .toList());
    }

    /** A repeat is recognised before anything could refuse it. */
    Idempotent<Command> submit(String terminal, RequestKey key, CommandRequest request) {
        return Attempts.winningRaces(() -> {
            Optional<Command> earlier = mapper.byRequest(key.key());
            if (earlier.isPresent()) {
                key.requireSameAs(requireNonNull(earlier.get().fingerprint()));
                return new Idempotent<>(earlier.get(), true);
            }
            Command.Order order =
                    request.check(protocol, terminals.require(terminal).edition(), settings);
            if (mapper.openFor(terminal).size() >= settings.maxOpenCommands()) {
                throw new Problem(
                        429,
                        "too-many-commands",
                        "This terminal has "
                                + settings.maxOpenCommands()
                                + " commands that have not ended");
            }
            return new Idempotent<>(
                    requireNonNull(transactions.execute(_ -> insert(terminal, order, key))), false);
        });
    }

    /** The command once it has ended, or as it stands when patience runs out. */
    Command awaitEnd(Command command, Duration patience) {
        if (command.endedAt() != null || patience.isZero()) {
            return command;
        }
        return endings.await(command.id(), patience)
                .or(() -> mapper.find(command.terminal(), command.id()))
                .orElse(command);
    }

    void end(List<CommandMapper.Ending> ended) {
        if (!ended.isEmpty()) {
            List<CommandMapper.Ending> inLockOrder =
                    ended.stream()
                            .sorted(Comparator.comparingLong(CommandMapper.Ending::id))
                            .toList();
            transactions.executeWithoutResult(
                    _ -> batches.run(CommandMapper.class, inLockOrder, CommandMapper::end));
            endings.changed(ended.stream().map(CommandMapper.Ending::id).toList());
        }
    }

    void whenQueued(Runnable listener) {
        onQueued = listener;
    }

    private Command insert(String terminal, Command.Order order, @Nullable RequestKey key) {
        Command command =
                Command.queued(
                        ids.nextId(),
                        terminal,
                        order,
                        clock.instant(),
                        key == null ? null : key.fingerprint());
        mapper.insert(command, key == null ? null : key.key());
        AfterCommit.run(() -> {
            onQueued.run();
            peers.tell(List.of());
        });
        return command;
    }

    private Duration expire() {
        Instant now = clock.instant();
        List<Long> overdue = mapper.overdue(now, BATCH);
        end(
                overdue.stream()
                        .map(id ->
                                new CommandMapper.Ending(
                                        id, Command.State.TIMED_OUT, "expired", null, now))
                        .toList());
        return overdue.size() == BATCH ? Duration.ZERO : Duration.ofSeconds(1);
    }
}
