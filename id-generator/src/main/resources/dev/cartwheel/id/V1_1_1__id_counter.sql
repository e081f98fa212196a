CREATE TABLE IF NOT EXISTS id_counter (
    name        VARCHAR(64) NOT NULL PRIMARY KEY,
    -- No number above this one has been handed out.
    id_floor    BIGINT      NOT NULL DEFAULT 0,
    -- Random. Changing it would make shuffled ids collide with earlier ones.
    shuffle_key BINARY(16)  NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
