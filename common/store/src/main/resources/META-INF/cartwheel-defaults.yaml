spring:
  datasource.hikari:
    maximum-pool-size: 16
    minimum-idle: 4
    connection-timeout: 3000
    validation-timeout: 1000
    keepalive-time: 30000
    # Under REPEATABLE READ, gap locks would make readers of the outbox block its writers.
    transaction-isolation: TRANSACTION_READ_COMMITTED
    # wait_timeout frees the locks of an instance that froze inside a transaction.
    connection-init-sql: >-
      SET time_zone = '+00:00', innodb_lock_wait_timeout = 5, wait_timeout = 45,
      sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,ERROR_FOR_DIVISION_BY_ZERO'
    data-source-properties:
      rewriteBatchedStatements: true
      useLocalSessionState: true
      cachePrepStmts: true
      prepStmtCacheSqlLimit: 1024
      characterEncoding: UTF-8
      connectionTimeZone: UTC
      connectTimeout: 3000
      socketTimeout: 30000
  flyway:
    locations: classpath:dev/cartwheel/id,classpath:db/migration
mybatis-plus:
  global-config.banner: false
  configuration:
    cache-enabled: false
    local-cache-scope: statement
    # A statement's log holds its values, so DEBUG on our packages must not turn it on.
    log-prefix: statements.
logging.level:
  com.zaxxer.hikari.pool: ERROR
  statements: INFO
