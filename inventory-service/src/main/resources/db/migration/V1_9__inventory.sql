CREATE TABLE IF NOT EXISTS stock (
    sku       VARCHAR(64) NOT NULL PRIMARY KEY,
    available BIGINT      NOT NULL DEFAULT 0,
    earmarked BIGINT      NOT NULL DEFAULT 0,
    reserved  BIGINT      NOT NULL DEFAULT 0,
    sold      BIGINT      NOT NULL DEFAULT 0,
    entries   BIGINT      NOT NULL DEFAULT 0,
    CONSTRAINT never_negative CHECK (available >= 0 AND earmarked >= 0 AND reserved >= 0 AND sold >= 0)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS ledger (
    sku       VARCHAR(64)  NOT NULL,
    entry     BIGINT       NOT NULL,
    kind      VARCHAR(16)  NOT NULL,
    available BIGINT       NOT NULL,
    earmarked BIGINT       NOT NULL,
    reserved  BIGINT       NOT NULL,
    sold      BIGINT       NOT NULL,
    order_id  BIGINT       NULL,
    reason    VARCHAR(255) NULL,
    at        DATETIME(3)  NOT NULL,
    PRIMARY KEY (sku, entry)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS adjustment (
    request_key CHAR(22) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
    fingerprint CHAR(22) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    sku         VARCHAR(64) NOT NULL,
    entry       BIGINT      NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS reservation (
    order_id   BIGINT      NOT NULL PRIMARY KEY,
    version    INT         NOT NULL,
    holding    VARCHAR(16) NOT NULL,
    short_sku  VARCHAR(64) NULL,
    decided_at DATETIME(3) NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS earmark (
    sale_id         VARCHAR(64) NOT NULL PRIMARY KEY,
    version         INT         NOT NULL,
    outcome         VARCHAR(16) NOT NULL,
    sku             VARCHAR(64) NOT NULL,
    remaining       BIGINT      NOT NULL DEFAULT 0,
    seen_orders     BIGINT      NOT NULL DEFAULT 0,
    accepted_orders BIGINT      NOT NULL DEFAULT 0,
    CONSTRAINT never_overdrawn CHECK (remaining >= 0)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
