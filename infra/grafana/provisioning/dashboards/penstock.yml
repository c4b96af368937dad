apiVersion: 1

providers:
  - name: Penstock
    type: file
    options:
      path: /var/lib/grafana/dashboards
