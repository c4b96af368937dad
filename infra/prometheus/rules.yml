# Every reconciler replica reports the same gauges, so they are taken with max. Counters are summed.
groups:
  - name: penstock
    rules:
      # How long an item that could run may wait. Set it to your own objective.
      - record: penstock:readiness_objective:seconds
        expr: vector(300)

      - alert: PenstockFallingBehind
        expr: |
          max by (kind) (penstock_items_eligible_oldest_age_seconds) > scalar(max(penstock:readiness_objective:seconds))
          and sum by (kind) (rate(penstock_items_accepted_total[10m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The oldest {{ $labels.kind }} item has waited {{ $value | humanizeDuration }}, and work keeps arriving."
          action: Add workers if their slots are full. Otherwise look at the limits of the tenant and the provider.

      - alert: PenstockNoWorkers
        expr: max by (kind) (penstock_items_eligible) > 0 and max by (kind) (penstock_workers) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.kind }} items are waiting and no worker is alive."
          action: Read the workers' logs.

      - record: kind:penstock_items_rejected:rate10m
        expr: sum by (kind) (rate(penstock_items_rejected_total[10m]))
      - record: kind:penstock_items_ended:rate10m
        expr: |
          kind:penstock_items_rejected:rate10m
          + sum by (kind) (rate(penstock_items_succeeded_total[10m]))
          + sum by (kind) (rate(penstock_items_failed_total[10m]))
      - record: kind:penstock_items_rejected:share10m
        expr: kind:penstock_items_rejected:rate10m / (kind:penstock_items_ended:rate10m > 0)
      # The day that ended an hour ago, so that a rise is not its own baseline.
      - record: kind:penstock_items_rejected:usual_share
        expr: |
          sum_over_time(kind:penstock_items_rejected:rate10m[1d] offset 1h)
          / (sum_over_time(kind:penstock_items_ended:rate10m[1d] offset 1h) > 0)

      # It waits for longer than the window, so one bad file does not fire it.
      - alert: PenstockRejectionsRising
        expr: |
          kind:penstock_items_rejected:share10m > 0.1
          and kind:penstock_items_rejected:rate10m * 600 >= 10
          unless kind:penstock_items_rejected:share10m < kind:penstock_items_rejected:usual_share + 0.1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of {{ $labels.kind }} items are being rejected."
          action: The dashboard has the reasons, and the console the batches.

      - alert: PenstockProviderBlocked
        expr: max by (profile, reason) (penstock_profile_blocked) > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "Profile {{ $labels.profile }} is blocked: {{ $labels.reason }}."
          action: Wait for its provider, or mend what its documents' reason names. They then resume unaided.

      - alert: PenstockTenantsBlocked
        expr: |
          max by (profile, reason) (penstock_profile_blocked_tenants) > 0
          unless on (profile) penstock_profile_blocked
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Profile {{ $labels.profile }} fails {{ $value }} tenants, and answers others: {{ $labels.reason }}."
          action: Find their blocked batches in the console, and ask the provider why it refuses those documents.

      - alert: PenstockOutboxFailing
        expr: max(penstock_outbox_failing) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value }} rows of the outbox cannot be sent, so their items do not start."
          action: The services' logs name the queue and the error. The rows are tried again every minute.

      - alert: PenstockDrift
        expr: max(penstock_drift) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The last reconciliation left {{ $value }} findings unrepaired."
          action: Read its report. Orphans go only with `penstock reconcile --prune`.

      - alert: PenstockReconcilerDown
        expr: absent(penstock_reconciliation_last_finished_timestamp_seconds)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No reconciler is running, or none can read Postgres.
          action: Until one is back, lost jobs are not rescued and webhooks are not sent.

      # For the hourly schedule. Raise 3600 to the period of PENSTOCK_RECONCILE_CRON.
      - alert: PenstockReconciliationOverdue
        expr: time() - max(penstock_reconciliation_last_finished_timestamp_seconds) > 3600
        for: 2h
        labels:
          severity: warning
        annotations:
          summary: No reconciliation has finished for hours.
          action: The newest report says why it failed, or that it is still running.
