spring:
  modulith.events:
    # Keeps the table small. A publication is deleted by its primary key.
    completion-mode: delete
    jdbc.schema-initialization.enabled: true
    # The other table would cost one more commit an event.
    jdbc.use-legacy-structure: true
    republish-outstanding-events-on-restart: true
    # Would replace the serializers of the producer.
    kafka.enable-json: false
  task.execution:
    mode: force
    # Events between commit and completion: as many as one batch of our relay. Beyond that a
    # committing thread waits, and the pool has connections that such threads cannot all hold.
    simple.concurrency-limit: 1000
