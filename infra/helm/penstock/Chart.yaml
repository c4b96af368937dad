apiVersion: v2
name: penstock
description: Responsive thumbnails for catalogues and summaries for tickets, for many tenants at once
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
