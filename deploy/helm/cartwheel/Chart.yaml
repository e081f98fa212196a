apiVersion: v2
name: cartwheel
description: Cartwheel's services, on a MySQL, Redis, Kafka and Nacos that you run.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.26.0-0"
