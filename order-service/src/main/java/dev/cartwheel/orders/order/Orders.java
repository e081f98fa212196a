package dev.cartwheel.orders.order;

import dev.cartwheel.store.IdList;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Reads whole orders. */
@Component
final class Orders {
    private final OrderMapper mapper;

    Orders(OrderMapper mapper) {
        this.mapper = mapper;
    }

    Optional<Order> find(long id) {
        return withLines(mapper.byId(id)).stream().findFirst();
    }

    List<Order> findByKeys(Set<String> keys) {
        return withLines(mapper.byKeys(keys));
    }

    /** A locking read, which waits for an insert of this key whose commit is still under way. */
    Optional<Order> findByKeyAwaitingCommit(String key) {
        return withLines(mapper.byKeyAwaitingCommit(key)).stream().findFirst();
    }

    Map<Long, Order> findNotPending(List<Long> ids) {
        return withLines(mapper.notPending(new IdList(ids))).stream()
                .collect(Collectors.toMap(order -> order.head().id(), order -> order));
    }

    Page<Order> list(OrderFilter filter, PageRequest page) {
        if (filter.updatedSince() == null) {
            List<OrderHead> heads =
                    mapper.newestBefore(
                            filter,
                            filter.index(),
                            page.afterNumber(Long.MAX_VALUE),
                            page.fetchSize());
            return page.page(withLines(heads), order -> order.head().id());
        }
        long[] after =
                page.after() == null
                        ? new long[] {filter.updatedSince().toEpochMilli(), 0}
                        : page.afterNumbers(2);
        List<OrderHead> heads =
                mapper.changedAfter(
                        filter,
                        filter.index(),
                        Instant.ofEpochMilli(after[0]),
                        after[1],
                        page.fetchSize());
        return page.page(
                withLines(heads),
                order -> order.head().updatedAt().toEpochMilli() + ":" + order.head().id());
    }

    List<Order> withLines(List<OrderHead> heads) {
        if (heads.isEmpty()) {
            return List.of();
        }
        Map<Long, List<Line>> lines =
                mapper.linesOf(new IdList(heads.stream().map(OrderHead::id).toList())).stream()
                        .collect(Collectors.groupingBy(Line::orderId));
        return heads.stream()
                .map(head -> new Order(head, lines.getOrDefault(head.id(), List.of())))
                .toList();
    }
}
