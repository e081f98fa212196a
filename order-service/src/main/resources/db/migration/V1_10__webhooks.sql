CREATE TABLE IF NOT EXISTS webhook (
    -- Deliveries refer to the number, so a name that is deleted and used again starts afresh.
    number     BIGINT        NOT NULL PRIMARY KEY,
    name       VARCHAR(64)   NOT NULL,
    url        VARCHAR(2000) NOT NULL,
    secret     VARCHAR(100)  NOT NULL,
    interests  TEXT          NOT NULL,
    created_at DATETIME(3)   NOT NULL,
    UNIQUE KEY by_name (name)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS webhook_delivery (
    webhook    BIGINT      NOT NULL,
    id         BIGINT      NOT NULL,
    message_id CHAR(26) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    type       VARCHAR(64) NOT NULL,
    payload    MEDIUMTEXT  NOT NULL,
    status     VARCHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    failures   INT         NOT NULL,
    version    INT         NOT NULL,
    due_at     DATETIME(3) NULL,
    give_up_at DATETIME(3) NOT NULL,
    created_at DATETIME(3) NOT NULL,
    PRIMARY KEY (webhook, id),
    UNIQUE KEY by_message (message_id),
    -- The id is spelt out, or MySQL would sort the whole range to order by it.
    KEY by_due_time (webhook, due_at, id),
    KEY by_status (webhook, status, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS webhook_attempt (
    delivery    BIGINT       NOT NULL,
    id          BIGINT       NOT NULL,
    at          DATETIME(3)  NOT NULL,
    duration_ms BIGINT       NOT NULL,
    status      SMALLINT     NULL,
    response    VARCHAR(512) NULL,
    error       VARCHAR(512) NULL,
    PRIMARY KEY (delivery, id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
