# What the containers of the other files extend.
services:
  ordinary:
    restart: unless-stopped
    security_opt: [no-new-privileges:true]
    logging: { driver: local }

  confined:
    extends: ordinary
    read_only: true
    cap_drop: [ALL]
    # Netty and Kafka's client unpack native libraries here, and load them.
    tmpfs: ["/tmp:exec,mode=1777"]
