CREATE TABLE IF NOT EXISTS orders (
    id                 BIGINT        NOT NULL PRIMARY KEY,
    request_key        CHAR(22) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    fingerprint        CHAR(22) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    customer           VARCHAR(255)  NOT NULL,
    status             VARCHAR(16)   NOT NULL DEFAULT 'PENDING',
    reason             VARCHAR(64)   NULL,
    total_amount       BIGINT        NOT NULL,
    currency           VARCHAR(3)    NOT NULL,
    charges            TEXT          NOT NULL,
    ship_to            TEXT          NOT NULL,
    reference          VARCHAR(255)  NULL,
    sale_id            VARCHAR(64)   NULL,
    pay_within_seconds INT           NOT NULL,
    pay_by             DATETIME(3)   NULL,
    timeline           VARCHAR(1000) NOT NULL,
    has_payments       BOOLEAN       NOT NULL DEFAULT FALSE,
    shipment           TEXT          NULL,
    revision           INT           NOT NULL DEFAULT 1,
    version            INT           NOT NULL DEFAULT 1,
    confirmed          BOOLEAN       NOT NULL DEFAULT FALSE,
    due_at             DATETIME(3)   NULL,
    created_at         DATETIME(3)   NOT NULL,
    updated_at         DATETIME(3)   NOT NULL,
    UNIQUE KEY by_request (request_key),
    KEY by_customer (customer),
    KEY by_status (status),
    KEY by_reference (reference),
    KEY by_sale (sale_id),
    KEY by_update (updated_at),
    KEY by_status_update (status, updated_at),
    KEY by_due_time (due_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS order_line (
    order_id    BIGINT      NOT NULL,
    position    INT         NOT NULL,
    id          BIGINT      NOT NULL,
    sku         VARCHAR(64) NOT NULL,
    quantity    INT         NOT NULL,
    unit_amount BIGINT      NOT NULL,
    PRIMARY KEY (order_id, position)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS payment (
    id          BIGINT       NOT NULL PRIMARY KEY,
    order_ref   VARCHAR(255) NOT NULL,
    order_id    BIGINT       NULL,
    reference   VARCHAR(255) NOT NULL,
    amount      BIGINT       NOT NULL,
    currency    VARCHAR(3)   NOT NULL,
    outcome     VARCHAR(16)  NOT NULL,
    reason      VARCHAR(64)  NULL,
    received_at DATETIME(3)  NOT NULL,
    settled_at  DATETIME(3)  NULL,
    UNIQUE KEY by_reference (order_ref, reference),
    KEY by_order (order_id),
    KEY by_outcome (outcome),
    KEY by_settlement (outcome, settled_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS quota (
    name VARCHAR(400) NOT NULL PRIMARY KEY,
    used BIGINT       NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
