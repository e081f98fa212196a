CREATE TABLE IF NOT EXISTS sku (
    sku      VARCHAR(64)  NOT NULL PRIMARY KEY,
    name     VARCHAR(255) NOT NULL,
    amount   BIGINT       NOT NULL,
    currency CHAR(3)      NOT NULL,
    active   BOOLEAN      NOT NULL,
    revision BIGINT       NOT NULL DEFAULT 1
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
