-- G4: a sale has accepted no more than its quantity, and counts it right
SELECT s.id AS sale, JSON_EXTRACT(s.terms, '$.quantity') + 0 AS quantity, COALESCE(t.units, 0) AS taken, COALESCE(q.used, 0) AS counted
FROM cartwheel_orders.sale s
LEFT JOIN cartwheel_orders.quota q ON q.name = CONCAT('sale/', s.id, '/units')
LEFT JOIN (SELECT o.sale_id, SUM(l.quantity) AS units
           FROM cartwheel_orders.orders o JOIN cartwheel_orders.order_line l ON l.order_id = o.id
           WHERE o.sale_id IS NOT NULL AND NOT (o.confirmed AND o.status IN ('REJECTED', 'CANCELLED', 'EXPIRED'))
           GROUP BY o.sale_id) t ON t.sale_id = s.id
HAVING taken > quantity OR taken <> counted;

-- G4: no customer has more than a sale's limit, and each is counted right
SELECT o.sale_id AS sale, o.customer, SUM(l.quantity) AS taken, MAX(JSON_EXTRACT(s.terms, '$.perCustomerLimit') + 0) AS allowed, MAX(q.used) AS counted
FROM cartwheel_orders.orders o JOIN cartwheel_orders.order_line l ON l.order_id = o.id
JOIN cartwheel_orders.sale s ON s.id = o.sale_id
LEFT JOIN cartwheel_orders.quota q ON q.name = CONCAT('sale/', o.sale_id, '/buyer/', o.customer)
WHERE NOT (o.confirmed AND o.status IN ('REJECTED', 'CANCELLED', 'EXPIRED'))
GROUP BY o.sale_id, o.customer HAVING taken > allowed OR NOT taken <=> counted;

-- G4: a customer whose orders have all fallen through has the whole allowance again
SELECT name AS quota, used FROM cartwheel_orders.quota
WHERE name LIKE 'sale/%/buyer/%' AND used <> 0 AND name NOT IN (
    SELECT CONCAT('sale/', sale_id, '/buyer/', customer) FROM cartwheel_orders.orders
    WHERE sale_id IS NOT NULL AND NOT (confirmed AND status IN ('REJECTED', 'CANCELLED', 'EXPIRED')));

-- G4: a winner is never rejected
SELECT id AS `order`, sale_id AS sale FROM cartwheel_orders.orders WHERE sale_id IS NOT NULL AND status = 'REJECTED';

-- G4: inventory-service has answered every sale, and an ended one is closed
SELECT s.id AS sale, s.phase, s.version, s.confirmed, e.outcome, e.version AS earmark_version
FROM cartwheel_orders.sale s LEFT JOIN cartwheel_inventory.earmark e ON e.sale_id = s.id
WHERE IF(s.confirmed,
    NOT (e.version <=> s.version AND e.outcome <=> CASE s.phase
        WHEN 'READY' THEN 'EARMARKED' WHEN 'REFUSED' THEN 'EARMARK_REFUSED' WHEN 'CLOSED' THEN 'EARMARK_CLOSED' END)
    OR (s.phase = 'READY' AND (s.due_at IS NULL OR s.due_at < @began_at)),
    FIND_IN_SET(CONCAT(s.id, '/', s.version), @unanswered_sales));

-- G4: no unit is stranded: a sale's earmark is its quantity less what its orders hold, and nothing once it is over
SELECT e.sale_id AS sale, e.outcome, e.remaining, e.seen_orders, COALESCE(h.orders, 0) AS orders, COALESCE(h.units, 0) AS held
FROM cartwheel_inventory.earmark e LEFT JOIN cartwheel_orders.sale s ON s.id = e.sale_id
LEFT JOIN (SELECT o.sale_id, COUNT(*) AS orders, SUM(l.quantity * (r.holding IN ('RESERVED', 'SOLD'))) AS units
           FROM cartwheel_orders.orders o JOIN cartwheel_orders.order_line l ON l.order_id = o.id
           JOIN cartwheel_inventory.reservation r ON r.order_id = o.id
           WHERE o.sale_id IS NOT NULL GROUP BY o.sale_id) h ON h.sale_id = e.sale_id
WHERE s.id IS NULL OR e.seen_orders <> COALESCE(h.orders, 0) OR (s.phase <> 'PREPARING' AND e.version = s.version AND e.remaining <> IF(
    e.outcome = 'EARMARKED' OR e.seen_orders < e.accepted_orders, JSON_EXTRACT(s.terms, '$.quantity') - COALESCE(h.units, 0), 0));

-- G4: a SKU's earmarked units are those that its sales have left
SELECT s.sku, s.earmarked, COALESCE(e.remaining, 0) AS left_by_sales
FROM cartwheel_inventory.stock s
LEFT JOIN (SELECT sku, SUM(remaining) AS remaining FROM cartwheel_inventory.earmark GROUP BY sku) e USING (sku)
WHERE s.earmarked <> COALESCE(e.remaining, 0);
