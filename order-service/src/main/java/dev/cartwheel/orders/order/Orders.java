package dev.cartwheel.orders.order;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.store.IdList;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Times;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Reads whole orders. */
@Component
public final class Orders {
    private final OrderMapper mapper;
    private final PaymentMapper payments;

    private final TransactionTemplate snapshot;

    Orders(OrderMapper mapper, PaymentMapper payments, PlatformTransactionManager transactions) {
        this.snapshot = new TransactionTemplate(transactions);
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
        this.mapper = mapper;
        this.payments = payments;
    }

    /** Refuses with the same 404 whether the order does not exist or is another customer's. */
    public static void requireVisible(Caller caller, String customer) {
        if (caller.actsAsCustomer() && !customer.equals(caller.actor())) {
            throw Problem.notFound("order");
        }
    }

    public Order get(Caller caller, long id) {
        Order order =
                whole(() -> mapper.byId(id)).stream()
                        .findFirst()
                        .orElseThrow(() -> Problem.notFound("order"));
        requireVisible(caller, order.head().customer());
        return order;
    }

    public List<Order> findByKeys(Set<String> keys) {
        return whole(() -> mapper.byKeys(keys, false));
    }

    /**
     * A locking read, which waits for an insert of one of these keys whose commit is still under
     * way.
     */
    public List<Optional<Order>> findByKeysAwaitingCommit(List<String> keys) {
        Map<String, Order> found = new HashMap<>();
        List<String> stored =
                mapper.byKeys(keys, true).stream().map(OrderHead::requestKey).toList();
        if (!stored.isEmpty()) {
            findByKeys(Set.copyOf(stored))
                    .forEach(order -> found.put(order.head().requestKey(), order));
        }
        return keys.stream().map(key -> Optional.ofNullable(found.get(key))).toList();
    }

    public Map<Long, List<Line>> linesOf(Collection<Long> ids) {
        return ids.isEmpty()
                ? Map.of()
                : mapper.linesOf(new IdList(ids)).stream()
                        .collect(Collectors.groupingBy(Line::orderId));
    }

    public Map<Long, List<Payment>> paymentsOf(Collection<Long> ids) {
        return ids.isEmpty()
                ? Map.of()
                : payments.ofOrders(new IdList(ids)).stream()
                        .collect(
                                Collectors.groupingBy(
                                        payment -> requireNonNull(payment.orderId())));
    }

    public boolean hasFew(String customer) {
        return mapper.isRare("by_customer", "customer", customer);
    }

    Map<Long, Order> findNotPending(List<Long> ids) {
        return whole(() -> mapper.notPending(new IdList(ids))).stream()
                .collect(Collectors.toMap(order -> order.head().id(), order -> order));
    }

    Map<Long, Integer> revisionsOf(List<Long> ids) {
        return mapper.revisions(new IdList(ids)).stream()
                .collect(
                        Collectors.toMap(OrderMapper.Revision::id, OrderMapper.Revision::revision));
    }

    Page<Order> list(OrderFilter filter, PageRequest page) {
        String index = filter.index(mapper::isRare);
        if (filter.updatedSince() == null) {
            long before = page.afterNumber(Long.MAX_VALUE);
            return page.page(
                    whole(() -> mapper.newestBefore(filter, index, before, page.fetchSize())),
                    order -> order.head().id());
        }
        long[] after =
                page.after() == null
                        ? new long[] {filter.updatedSince().toEpochMilli(), 0}
                        : page.afterNumbers(2);
        Instant since = Instant.ofEpochMilli(after[0]);
        if (!Times.isStorable(since)) {
            throw PageRequest.badCursor();
        }
        return page.page(
                whole(() -> mapper.changedAfter(filter, index, since, after[1], page.fetchSize())),
                order -> order.head().updatedAt().toEpochMilli() + ":" + order.head().id());
    }

    /**
     * Lines never change, but payments do, together with their order. So when there are any, both
     * are read again from one snapshot: a paid order is never shown beside its payment's refund.
     */
    private List<Order> whole(Supplier<List<OrderHead>> query) {
        List<OrderHead> heads = query.get();
        if (heads.stream().noneMatch(OrderHead::hasPayments)) {
            return assemble(heads);
        }

        return requireNonNull(snapshot.execute(_ -> assemble(query.get())));
    }

    private List<Order> assemble(List<OrderHead> heads) {
        Map<Long, List<Line>> lines = linesOf(heads.stream().map(OrderHead::id).toList());
        Map<Long, List<Payment>> paid =
                paymentsOf(
                        heads.stream().filter(OrderHead::hasPayments).map(OrderHead::id).toList());
        return heads.stream()
                .map(head ->
                        new Order(
                                head,
                                lines.getOrDefault(head.id(), List.of()),
                                paid.getOrDefault(head.id(), List.of())))
                .toList();
    }
}
