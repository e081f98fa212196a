apiVersion: 1
providers:
  - name: Cartwheel
    type: file
    options:
      path: /etc/grafana/dashboards
