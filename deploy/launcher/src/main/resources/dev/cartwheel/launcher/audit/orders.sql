-- G1: every accepted order reaches an outcome that inventory-service has confirmed
SELECT id AS `order`, status, version, updated_at
FROM cartwheel_orders.orders
WHERE (NOT confirmed AND updated_at <= @began) OR (confirmed AND status = 'PENDING');

-- G1: an order that can still change has a timer
SELECT id AS `order`, status, due_at
FROM cartwheel_orders.orders
WHERE (NOT confirmed AND due_at IS NULL) OR (status = 'RESERVED' AND NOT due_at <=> pay_by);

-- G1: an unpaid order expires on time
SELECT id AS `order`, pay_by FROM cartwheel_orders.orders WHERE status = 'RESERVED' AND pay_by < @began_at;

-- G1: every event leaves the outbox
SELECT id AS event, type, record_key FROM cartwheel_orders.outbox WHERE id <= @last_event AND due_at_ms <= @began_ms;

-- G1: an order has lines, and they add up to its total before charges
SELECT o.id AS `order`, MAX(o.total_amount) AS total, SUM(l.quantity * l.unit_amount) AS lines_amount
FROM cartwheel_orders.orders o LEFT JOIN cartwheel_orders.order_line l ON l.order_id = o.id
GROUP BY o.id
HAVING lines_amount IS NULL OR (MAX(o.charges = '[]') AND lines_amount <> total);

-- G1: inventory-service holds for each order what its status says
SELECT o.id AS `order`, o.status, o.version, r.holding, r.version AS reservation_version
FROM cartwheel_orders.orders o LEFT JOIN cartwheel_inventory.reservation r ON r.order_id = o.id
WHERE o.confirmed AND NOT (r.version <=> o.version AND r.holding <=> CASE
    WHEN o.status IN ('RESERVED', 'REJECTED') THEN o.status
    WHEN o.status IN ('PAID', 'SHIPPED', 'DELIVERED') THEN 'SOLD'
    WHEN o.status IN ('CANCELLED', 'EXPIRED') THEN 'RELEASED' END);

-- G1: every reservation is for a stored order
SELECT r.order_id AS `order`, r.holding
FROM cartwheel_inventory.reservation r LEFT JOIN cartwheel_orders.orders o ON o.id = r.order_id
WHERE o.id IS NULL;

-- G10: each customer's count of unpaid orders is right
SELECT name AS quota, SUM(counted) AS counted, SUM(actual) AS actual
FROM (SELECT name, used AS counted, 0 AS actual FROM cartwheel_orders.quota WHERE name LIKE 'unpaid/%'
      UNION ALL
      SELECT CONCAT('unpaid/', customer), 0, COUNT(*) FROM cartwheel_orders.orders
      WHERE status IN ('PENDING', 'RESERVED') GROUP BY customer) both_sides
GROUP BY name HAVING SUM(both_sides.counted) <> SUM(both_sides.actual);
