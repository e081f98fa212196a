CREATE TABLE IF NOT EXISTS geofence (
  id         VARCHAR(64) NOT NULL PRIMARY KEY,
  -- Names one life of the fence: what a vehicle is inside.
  serial     BIGINT      NOT NULL,
  version    BIGINT      NOT NULL,
  revision   BIGINT      NOT NULL,
  -- Null once deleted. The row stays for a while, to tell other instances and refuse stale requests.
  definition MEDIUMTEXT  NULL,
  terminal   VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NULL,
  ends_at    DATETIME(3) NULL,
  updated_at DATETIME(3) NOT NULL,
  deleted_at DATETIME(3) NULL,
  KEY by_revision (revision),
  KEY by_terminal (terminal),
  KEY by_end (ends_at),
  KEY by_deletion (deleted_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- One row. Whoever changes fences locks it alone, and track consumers share it.
CREATE TABLE IF NOT EXISTS geofence_revision (
  id        TINYINT NOT NULL PRIMARY KEY,
  latest    BIGINT  NOT NULL,
  -- Deletions up to this revision may have left no row.
  forgotten BIGINT  NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO geofence_revision VALUES (1, 0, 0);

CREATE TABLE IF NOT EXISTS terminal_watch (
  terminal VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  state    MEDIUMTEXT NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS geofence_event (
  id        BIGINT      NOT NULL PRIMARY KEY,
  geofence  VARCHAR(64) NOT NULL,
  serial    BIGINT      NOT NULL,
  version   BIGINT      NOT NULL,
  terminal  VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `change`  VARCHAR(8)  NOT NULL,
  at        DATETIME(3) NOT NULL,
  latitude  DOUBLE      NOT NULL,
  longitude DOUBLE      NOT NULL,
  late      BOOLEAN     NOT NULL,
  KEY by_geofence (geofence),
  KEY by_terminal (terminal),
  KEY by_visit (terminal, serial, at),
  KEY by_age (at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS overspeed (
  id         BIGINT      NOT NULL PRIMARY KEY,
  terminal   VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  geofence   VARCHAR(64) NULL,
  limit_kmh  INT         NOT NULL,
  peak_kmh   DOUBLE      NOT NULL,
  started_at DATETIME(3) NOT NULL,
  ended_at   DATETIME(3) NULL,
  latitude   DOUBLE      NOT NULL,
  longitude  DOUBLE      NOT NULL,
  KEY by_terminal (terminal),
  KEY by_age (started_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
