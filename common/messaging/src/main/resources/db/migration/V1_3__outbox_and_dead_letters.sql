CREATE TABLE IF NOT EXISTS outbox (
    id             BIGINT       NOT NULL PRIMARY KEY,
    key_hash       INT          NOT NULL,
    due_at_ms      BIGINT       NOT NULL,
    topic          VARCHAR(64)  NOT NULL,
    record_key     VARCHAR(255) NOT NULL,
    type           VARCHAR(64)  NOT NULL,
    occurrence     VARCHAR(64)  NULL,
    schema_version SMALLINT     NOT NULL,
    payload        MEDIUMTEXT   NOT NULL,
    traceparent    VARCHAR(55)  NULL,
    created_at_ms  BIGINT       NOT NULL,
    failures       INT          NOT NULL DEFAULT 0,
    KEY by_due_time (due_at_ms)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS dead_letter (
    id               BIGINT        NOT NULL PRIMARY KEY,
    consumer_group   VARCHAR(128)  NOT NULL,
    topic            VARCHAR(64)   NOT NULL,
    record_partition INT           NOT NULL,
    record_offset    BIGINT        NOT NULL,
    record_time_ms   BIGINT        NOT NULL,
    record_key       MEDIUMBLOB    NULL,
    payload          MEDIUMBLOB    NULL,
    headers          MEDIUMTEXT    NOT NULL,
    error            VARCHAR(1000) NOT NULL,
    parked_at        DATETIME(3)   NOT NULL,
    -- The time tells records apart when a recreated topic starts its offsets again.
    UNIQUE KEY by_origin (consumer_group, topic, record_partition, record_offset, record_time_ms)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
