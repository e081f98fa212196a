CREATE TABLE IF NOT EXISTS sku (
    sku      VARCHAR(64)  NOT NULL PRIMARY KEY,
    name     VARCHAR(255) NOT NULL,
    amount   BIGINT       NOT NULL,
    currency CHAR(3)      NOT NULL,
    active   BOOLEAN      NOT NULL,
    -- The catalogue version that last wrote this row.
    version  BIGINT       NOT NULL,
    KEY by_version (version)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- One row. Every write raises its version first, so versions commit in order.
CREATE TABLE IF NOT EXISTS catalog (
    id       TINYINT  NOT NULL PRIMARY KEY,
    -- Keeps this catalogue's keys apart from another's in the same Redis.
    identity CHAR(36) NOT NULL,
    version  BIGINT   NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

INSERT INTO catalog VALUES (1, UUID(), 0) ON DUPLICATE KEY UPDATE id = id;
