CREATE TABLE IF NOT EXISTS terminal (
  number           VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  retired          BOOLEAN      NOT NULL DEFAULT TRUE,
  plate            VARCHAR(64)  NOT NULL DEFAULT '',
  time_zone        VARCHAR(64)  NOT NULL DEFAULT '+08:00',
  datum            VARCHAR(8)   NOT NULL DEFAULT 'WGS84',
  auth_code        VARCHAR(255) NULL,
  manufacturer     VARCHAR(64)  NULL,
  model            VARCHAR(64)  NULL,
  hardware_id      VARCHAR(64)  NULL,
  claimed_plate    VARCHAR(64)  NULL,
  edition          VARCHAR(8)   NULL,
  session_id       BIGINT       NULL,
  -- The server instance that holds the session; null while offline.
  instance         BIGINT       NULL,
  peer             VARCHAR(64)  NULL,
  connected_at     DATETIME(3)  NULL,
  presence_version BIGINT       NOT NULL DEFAULT 0,
  KEY by_session (session_id),
  KEY by_instance (instance, session_id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS server_instance (
  id      BIGINT      NOT NULL PRIMARY KEY,
  seen_at DATETIME(3) NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS adoption_window (
  id        TINYINT     NOT NULL PRIMARY KEY,
  closes_at DATETIME(3) NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS terminal_refusal (
  number   VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  reason   VARCHAR(32)  NOT NULL,
  -- Of the latest refusal, like every column but count.
  id       BIGINT       NOT NULL,
  at       DATETIME(3)  NOT NULL,
  peer     VARCHAR(64)  NOT NULL,
  hardware VARCHAR(255) NULL,
  count    BIGINT       NOT NULL,
  PRIMARY KEY (number, reason),
  KEY by_id (id)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- The key holds the time as sent, so a resend is recognised even if the terminal's time zone was
-- set in between. Partitions for days are split off `ahead` as time passes.
CREATE TABLE IF NOT EXISTS track_point (
  terminal    VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  device_time DATETIME    NOT NULL,
  digest      BIGINT      NOT NULL,
  at          DATETIME(3) NOT NULL,
  received_at DATETIME(3) NOT NULL,
  latitude    DOUBLE      NULL,
  longitude   DOUBLE      NULL,
  batched     BOOLEAN     NOT NULL,
  report      MEDIUMBLOB  NOT NULL,
  PRIMARY KEY (terminal, device_time, digest),
  -- Every column of a track's order is named, or MySQL would sort a whole span to give one page.
  KEY by_time (terminal, at, device_time, digest)
) ENGINE = InnoDB
PARTITION BY RANGE COLUMNS (device_time) (
  PARTITION undated VALUES LESS THAN ('1971-01-01'),
  PARTITION ahead VALUES LESS THAN (MAXVALUE)
);

CREATE TABLE IF NOT EXISTS track_head (
  terminal   VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  seen_at    DATETIME(3) NOT NULL,
  newest     DATETIME(3) NOT NULL,
  alarm      BIGINT      NOT NULL,
  late_alarm BIGINT      NOT NULL,
  late_time  DATETIME(3) NOT NULL,
  fix        MEDIUMTEXT  NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS alarm (
  id              BIGINT       NOT NULL PRIMARY KEY,
  terminal        VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  type            VARCHAR(32)  NOT NULL,
  report_digest   BIGINT       NOT NULL,
  report_serial   INT          NOT NULL,
  raised_at       DATETIME(3)  NOT NULL,
  received_at     DATETIME(3)  NOT NULL,
  latitude        DOUBLE       NULL,
  longitude       DOUBLE       NULL,
  cleared_at      DATETIME(3)  NULL,
  acknowledged_at DATETIME(3)  NULL,
  acknowledged_by VARCHAR(255) NULL,
  command_id      BIGINT       NULL,
  UNIQUE KEY by_report (terminal, report_digest, type),
  KEY by_terminal (terminal),
  KEY by_state (terminal, type, cleared_at),
  KEY by_acknowledgement (acknowledged_at),
  KEY by_age (received_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS photo (
  id          BIGINT      NOT NULL PRIMARY KEY,
  terminal    VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  digest      BIGINT      NOT NULL,
  media_id    BIGINT      NOT NULL,
  format      SMALLINT    NOT NULL,
  event       SMALLINT    NOT NULL,
  channel     SMALLINT    NOT NULL,
  taken_at    DATETIME(3) NOT NULL,
  received_at DATETIME(3) NOT NULL,
  latitude    DOUBLE      NULL,
  longitude   DOUBLE      NULL,
  size        INT         NOT NULL,
  content     MEDIUMBLOB  NOT NULL,
  UNIQUE KEY by_content (terminal, digest),
  KEY by_terminal (terminal),
  KEY by_age (received_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS message_piece (
  id             BIGINT     NOT NULL AUTO_INCREMENT PRIMARY KEY,
  terminal       VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  message_id     INT        NOT NULL,
  total          INT        NOT NULL,
  piece          INT        NOT NULL,
  serial         INT        NOT NULL,
  received_at_ms BIGINT     NOT NULL,
  body           VARBINARY(1023) NOT NULL,
  stored_at      DATETIME   NOT NULL DEFAULT CURRENT_TIMESTAMP,
  KEY by_message (terminal, message_id, total, piece),
  KEY by_age (stored_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS command (
  id          BIGINT       NOT NULL PRIMARY KEY,
  terminal    VARCHAR(20) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  message_id  INT          NOT NULL,
  -- JSON, or hex if raw.
  body        MEDIUMTEXT   NOT NULL,
  raw         BOOLEAN      NOT NULL,
  timeout_ms  BIGINT       NOT NULL,
  resends     INT          NOT NULL,
  status      VARCHAR(16)  NOT NULL,
  deliveries  INT          NOT NULL DEFAULT 0,
  created_at  DATETIME(3)  NOT NULL,
  expires_at  DATETIME(3)  NOT NULL,
  -- When it is timed out at the latest; null once it has ended.
  open_until  DATETIME(3)  NULL,
  sent_at     DATETIME(3)  NULL,
  ended_at    DATETIME(3)  NULL,
  reason      VARCHAR(255) NULL,
  reply       LONGTEXT     NULL,
  request_key CHAR(22) CHARACTER SET ascii COLLATE ascii_bin NULL,
  fingerprint CHAR(22) CHARACTER SET ascii COLLATE ascii_bin NULL,
  UNIQUE KEY by_request (request_key),
  KEY by_terminal (terminal),
  KEY open_by_terminal (terminal, open_until),
  KEY by_deadline (open_until),
  KEY by_age (ended_at)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
