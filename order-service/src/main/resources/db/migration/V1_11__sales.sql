CREATE TABLE IF NOT EXISTS sale (
    id              VARCHAR(64) NOT NULL PRIMARY KEY,
    terms           TEXT        NOT NULL,
    starts_at       DATETIME(3) NOT NULL,
    secret          VARCHAR(43) NOT NULL,
    phase           VARCHAR(16) NOT NULL,
    version         INT         NOT NULL,
    confirmed       BOOLEAN     NOT NULL,
    due_at          DATETIME(3) NULL,
    accepted_orders BIGINT      NOT NULL DEFAULT 0,
    KEY by_start (phase, starts_at),
    KEY by_due_time (due_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS sale_tally (
    sale_id VARCHAR(64) NOT NULL,
    name    VARCHAR(64) NOT NULL,
    n       BIGINT      NOT NULL,
    PRIMARY KEY (sale_id, name)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
