-- G6: money is kept only for a paid order and in its exact amount, held only for a pending one, and otherwise owed back
SELECT p.id AS payment, p.order_ref AS `order`, o.status, p.outcome, p.amount, p.currency
FROM cartwheel_orders.payment p LEFT JOIN cartwheel_orders.orders o ON o.id = p.order_id
WHERE (CASE p.outcome
    WHEN 'APPLIED' THEN o.status IN ('PAID', 'SHIPPED', 'DELIVERED') AND p.amount = o.total_amount AND p.currency = o.currency
    WHEN 'HELD' THEN o.status = 'PENDING'
    WHEN 'REFUND_DUE' THEN p.reason IS NOT NULL END AND (p.order_id IS NULL OR o.has_payments)) IS NOT TRUE;

-- G6: a paid order has exactly one applied payment
SELECT o.id AS `order`, o.status, COUNT(p.id) AS applied
FROM cartwheel_orders.orders o LEFT JOIN cartwheel_orders.payment p ON p.order_id = o.id AND p.outcome = 'APPLIED'
WHERE o.status IN ('PAID', 'SHIPPED', 'DELIVERED')
GROUP BY o.id, o.status HAVING applied <> 1;

-- G6: no order has lost its payments
SELECT o.id AS `order`, o.status
FROM cartwheel_orders.orders o
WHERE o.has_payments AND NOT EXISTS (SELECT 1 FROM cartwheel_orders.payment p WHERE p.order_id = o.id);
