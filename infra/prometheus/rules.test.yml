rule_files:
  - rules.yml

evaluation_interval: 1m

tests:
  - name: a backlog is an alert only while it is old and work keeps arriving
    interval: 1m
    input_series:
      - {
          series: 'penstock_items_eligible_oldest_age_seconds{kind="thumbnail", instance="a"}',
          values: "0+60x40",
        }
      - {
          series: 'penstock_items_eligible_oldest_age_seconds{kind="thumbnail", instance="b"}',
          values: "0+60x40",
        }
      - { series: 'penstock_items_accepted_total{kind="thumbnail"}', values: "0+100x20 2000x20" }
      - {
          series: 'penstock_items_eligible_oldest_age_seconds{kind="summary", instance="a"}',
          values: "200x40",
        }
      - {
          series: 'penstock_items_eligible_oldest_age_seconds{kind="summary", instance="b"}',
          values: "200x40",
        }
      - { series: 'penstock_items_accepted_total{kind="summary"}', values: "0+100x40" }
    alert_rule_test:
      - { alertname: PenstockFallingBehind, eval_time: 8m, exp_alerts: [] }
      - alertname: PenstockFallingBehind
        eval_time: 15m
        exp_alerts:
          - exp_labels: { kind: thumbnail, severity: warning }
            exp_annotations:
              summary: The oldest thumbnail item has waited 15m 0s, and work keeps arriving.
              action: Add workers if their slots are full. Otherwise look at the limits of the tenant and the provider.
      - { alertname: PenstockFallingBehind, eval_time: 35m, exp_alerts: [] }

  - name: having no workers is an alert only if there is work
    interval: 1m
    input_series:
      - { series: 'penstock_items_eligible{kind="thumbnail"}', values: "5x20" }
      - { series: 'penstock_workers{kind="thumbnail"}', values: "0x10 1x10" }
      - { series: 'penstock_items_eligible{kind="summary"}', values: "0x20" }
      - { series: 'penstock_workers{kind="summary"}', values: "0x20" }
    alert_rule_test:
      - alertname: PenstockNoWorkers
        eval_time: 6m
        exp_alerts:
          - exp_labels: { kind: thumbnail, severity: critical }
            exp_annotations:
              summary: thumbnail items are waiting and no worker is alive.
              action: Read the workers' logs.
      - { alertname: PenstockNoWorkers, eval_time: 12m, exp_alerts: [] }

  - name: a rise in rejections is an alert, and a share that was always high is not
    interval: 1m
    input_series:
      - {
          series: 'penstock_items_rejected_total{kind="thumbnail", reason="source_not_found"}',
          values: "0+1x120 220+100x40",
        }
      - { series: 'penstock_items_succeeded_total{kind="thumbnail"}', values: "0+100x161" }
      - { series: 'penstock_items_failed_total{kind="thumbnail"}', values: "0x161" }
      - {
          series: 'penstock_items_rejected_total{kind="summary", reason="empty_document"}',
          values: "0+30x161",
        }
      - { series: 'penstock_items_succeeded_total{kind="summary"}', values: "0+70x161" }
      - { series: 'penstock_items_failed_total{kind="summary"}', values: "0x161" }
    alert_rule_test:
      - { alertname: PenstockRejectionsRising, eval_time: 130m, exp_alerts: [] }
      - alertname: PenstockRejectionsRising
        eval_time: 145m
        exp_alerts:
          - exp_labels: { kind: thumbnail, severity: warning }
            exp_annotations:
              summary: 50% of thumbnail items are being rejected.
              action: The dashboard has the reasons, and the console the batches.

  - name: with no history a lasting high share is an alert, and one bad file is not
    interval: 1m
    input_series:
      - { series: 'penstock_items_rejected_total{kind="thumbnail"}', values: "0x4 5000x40" }
      - { series: 'penstock_items_succeeded_total{kind="thumbnail"}', values: "0+10x45" }
      - { series: 'penstock_items_failed_total{kind="thumbnail"}', values: "0x45" }
      - { series: 'penstock_items_rejected_total{kind="summary"}', values: "0+10x45" }
      - { series: 'penstock_items_succeeded_total{kind="summary"}', values: "0x45" }
      - { series: 'penstock_items_failed_total{kind="summary"}', values: "0x45" }
    alert_rule_test:
      - { alertname: PenstockRejectionsRising, eval_time: 14m, exp_alerts: [] }
      - alertname: PenstockRejectionsRising
        eval_time: 20m
        exp_alerts:
          - exp_labels: { kind: summary, severity: warning }
            exp_annotations:
              summary: 100% of summary items are being rejected.
              action: The dashboard has the reasons, and the console the batches.

  - name: a trickle of rejections is no alert
    interval: 5m
    input_series:
      - { series: 'penstock_items_rejected_total{kind="summary"}', values: "0+1x10" }
      - { series: 'penstock_items_succeeded_total{kind="summary"}', values: "0x10" }
      - { series: 'penstock_items_failed_total{kind="summary"}', values: "0x10" }
    alert_rule_test:
      - { alertname: PenstockRejectionsRising, eval_time: 40m, exp_alerts: [] }

  - name: a blocked profile is one alert, however many replicas report it
    interval: 1m
    input_series:
      - {
          series: 'penstock_profile_blocked{profile="fast", reason="provider_quota", instance="a"}',
          values: "1x5 stale",
        }
      - {
          series: 'penstock_profile_blocked{profile="fast", reason="provider_quota", instance="b"}',
          values: "1x5 stale",
        }
    alert_rule_test:
      - { alertname: PenstockProviderBlocked, eval_time: 1m, exp_alerts: [] }
      - alertname: PenstockProviderBlocked
        eval_time: 3m
        exp_alerts:
          - exp_labels: { profile: fast, reason: provider_quota, severity: critical }
            exp_annotations:
              summary: "Profile fast is blocked: provider_quota."
              action: Wait for its provider, or mend what its documents' reason names. They then resume unaided.
      - { alertname: PenstockProviderBlocked, eval_time: 7m, exp_alerts: [] }

  - name: an outbox row is an alert only if it goes on failing
    interval: 1m
    input_series:
      - { series: penstock_outbox_failing, values: "1x2 0x6 2x9" }
    alert_rule_test:
      - { alertname: PenstockOutboxFailing, eval_time: 6m, exp_alerts: [] }
      - alertname: PenstockOutboxFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: 2 rows of the outbox cannot be sent, so their items do not start.
              action: The services' logs name the queue and the error. The rows are tried again every minute.

  - name: blocked tenants are an alert of their own only while their profile answers others
    interval: 1m
    input_series:
      - {
          series: 'penstock_profile_blocked_tenants{profile="fast", reason="provider_rejected"}',
          values: "2x40",
        }
      - {
          series: 'penstock_profile_blocked{profile="fast", reason="provider_rejected"}',
          values: "1x19 stale",
        }
    alert_rule_test:
      - { alertname: PenstockTenantsBlocked, eval_time: 19m, exp_alerts: [] }
      - alertname: PenstockTenantsBlocked
        eval_time: 39m
        exp_alerts:
          - exp_labels: { profile: fast, reason: provider_rejected, severity: warning }
            exp_annotations:
              summary: "Profile fast fails 2 tenants, and answers others: provider_rejected."
              action: Find their blocked batches in the console, and ask the provider why it refuses those documents.

  - name: drift is an alert until a run leaves none
    interval: 1m
    input_series:
      - { series: penstock_drift, values: "0x9 3x9 0x9" }
    alert_rule_test:
      - { alertname: PenstockDrift, eval_time: 9m, exp_alerts: [] }
      - alertname: PenstockDrift
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The last reconciliation left 3 findings unrepaired.
              action: Read its report. Orphans go only with `penstock reconcile --prune`.
      - { alertname: PenstockDrift, eval_time: 21m, exp_alerts: [] }

  - name: losing the last reconciler is an alert, and losing one of two is not
    interval: 1m
    input_series:
      - {
          series: 'penstock_reconciliation_last_finished_timestamp_seconds{instance="a"}',
          values: "1x2 stale",
        }
      - {
          series: 'penstock_reconciliation_last_finished_timestamp_seconds{instance="b"}',
          values: "1x15 stale",
        }
    alert_rule_test:
      - { alertname: PenstockReconcilerDown, eval_time: 15m, exp_alerts: [] }
      - alertname: PenstockReconcilerDown
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No reconciler is running, or none can read Postgres.
              action: Until one is back, lost jobs are not rescued and webhooks are not sent.

  - name: hourly runs are no alert, and three hours without one is
    interval: 1m
    input_series:
      - {
          series: penstock_reconciliation_last_finished_timestamp_seconds,
          values: "0x64 3900x59 7500x59 11100x200",
        }
    alert_rule_test:
      - { alertname: PenstockReconciliationOverdue, eval_time: 184m, exp_alerts: [] }
      - { alertname: PenstockReconciliationOverdue, eval_time: 360m, exp_alerts: [] }
      - alertname: PenstockReconciliationOverdue
        eval_time: 370m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: No reconciliation has finished for hours.
              action: The newest report says why it failed, or that it is still running.
