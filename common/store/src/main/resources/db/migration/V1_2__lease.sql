CREATE TABLE IF NOT EXISTS lease (
    name       VARCHAR(128) NOT NULL PRIMARY KEY,
    holder     CHAR(36)     NOT NULL,
    expires_at DATETIME(3)  NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
