-- G3: a SKU's adjustments equal available + earmarked + reserved + sold, none negative
SELECT s.sku, COALESCE(l.adjusted, 0) AS adjusted, s.available, s.earmarked, s.reserved, s.sold
FROM cartwheel_inventory.stock s LEFT JOIN (
    SELECT sku, SUM(available) AS adjusted FROM cartwheel_inventory.ledger WHERE kind = 'ADJUSTED' GROUP BY sku) l USING (sku)
WHERE COALESCE(l.adjusted, 0) <> s.available + s.earmarked + s.reserved + s.sold
   OR LEAST(s.available, s.earmarked, s.reserved, s.sold) < 0;

-- G3: a SKU's levels are the sum of its ledger, from which no entry is missing (stock minus ledger is shown)
SELECT sku, SUM(a) AS available, SUM(e) AS earmarked, SUM(r) AS reserved, SUM(s) AS sold, SUM(n) AS entries
FROM (SELECT sku, available a, earmarked e, reserved r, sold s, entries n FROM cartwheel_inventory.stock
      UNION ALL
      SELECT sku, -SUM(available), -SUM(earmarked), -SUM(reserved), -SUM(sold), -COUNT(*)
      FROM cartwheel_inventory.ledger GROUP BY sku) both_sides
GROUP BY sku HAVING (available, earmarked, reserved, sold, entries) <> (0, 0, 0, 0, 0);

-- G3: an order holds all its lines or none (ledger minus order is shown)
SELECT SQL_BIG_RESULT order_id AS `order`, sku, SUM(r) AS reserved, SUM(s) AS sold
FROM (SELECT order_id, sku, reserved r, sold s FROM cartwheel_inventory.ledger WHERE order_id IS NOT NULL
      UNION ALL
      SELECT l.order_id, l.sku, -l.quantity * (h.holding = 'RESERVED'), -l.quantity * (h.holding = 'SOLD')
      FROM cartwheel_orders.order_line l JOIN cartwheel_inventory.reservation h USING (order_id)) both_sides
GROUP BY order_id, sku HAVING reserved <> 0 OR sold <> 0;
