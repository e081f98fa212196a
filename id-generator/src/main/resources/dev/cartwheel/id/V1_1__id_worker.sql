CREATE TABLE IF NOT EXISTS id_worker (
    data_center  TINYINT     NOT NULL,
    worker       TINYINT     NOT NULL,
    holder       CHAR(36)    NULL,
    leased_until DATETIME(3) NOT NULL DEFAULT '2000-01-01 00:00:00',
    -- Unix milliseconds. No id with a later time has been issued under this number.
    ceiling_ms   BIGINT      NOT NULL DEFAULT 0,
    PRIMARY KEY (data_center, worker)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
