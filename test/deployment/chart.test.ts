import { SERVICES, SHUTDOWN_DEADLINE_MS } from "@penstock/contracts";
import { beforeAll, expect, test } from "vitest";
import { CHART, CHART_VALUES, type Chart, containerOf, helm, renderChart } from "./manifests.ts";

const EVERYTHING = {
  caSecret: "ca",
  providerSecret: "providers",
  profiles: { fast: { provider: "openai", contextTokens: 1_000_000 } },
  env: { PENSTOCK_MAX_FILE_BYTES: 2_000_000_000, PENSTOCK_LOG_LEVEL: "warn" },
  prometheusUrl: "http://prometheus:9090",
  podMonitor: { enabled: true, labels: { release: "metrics" } },
  services: {
    "thumbnail-worker": { autoscaling: { enabled: true }, nodeSelector: { pool: "cpu" } },
    reconciler: { env: { PENSTOCK_LOG_LEVEL: "debug" } },
  },
};

let plain: Chart, full: Chart;
beforeAll(async () => {
  plain = await renderChart();
  full = await renderChart(EVERYTHING);
});

const envOf = (name) =>
  Object.fromEntries(containerOf(full[`Deployment/shop-${name}`]).env.map((each) => [each.name, each.value]));

test("the chart passes a strict lint", async () => {
  const report = await helm(["lint", "--strict", CHART], { ...CHART_VALUES, ...EVERYTHING });
  expect(report).toContain("0 chart(s) failed");
});

test.each([
  ["image.repository must", { image: {} }],
  ["secret must name", { secret: "" }],
  ["storageUrl must", { storageUrl: "file:///data" }],
  ["autoscaling needs prometheusUrl", { ...EVERYTHING, prometheusUrl: "" }],
])("a missing or wrong value stops the install with: %s", async (message, values) => {
  await expect(renderChart(values)).rejects.toThrow(message);
});

test.each(SERVICES)("%s is replaced pod by pod, with probes and time to stop", (name) => {
  const deployment = plain[`Deployment/shop-${name}`];
  const { selector, strategy, template } = deployment.spec;
  const container = containerOf(deployment);
  expect(template.metadata.labels).toMatchObject(selector.matchLabels);
  expect(strategy.rollingUpdate.maxUnavailable).toBe(0);
  expect(container).toMatchObject({
    image: `registry.example.com/penstock/${name}:0.1.0`,
    livenessProbe: { httpGet: { path: "/healthz", port: "ops" } },
    readinessProbe: { httpGet: { path: "/readyz", port: "ops" } },
  });
  const pause = Number(container.lifecycle?.preStop.exec.command[1] ?? 0);
  expect(1000 * (template.spec.terminationGracePeriodSeconds - pause)).toBeGreaterThan(SHUTDOWN_DEADLINE_MS);
});

test("migrations run before an install and before an upgrade, and requests go to ingest alone", () => {
  expect(plain["Job/shop-migrate"].metadata.annotations["helm.sh/hook"]).toBe("pre-install,pre-upgrade");
  const { selector } = plain["Service/shop-ingest"].spec;
  expect(selector).toEqual(plain["Deployment/shop-ingest"].spec.template.metadata.labels);
  expect(selector).not.toEqual(plain["Job/shop-migrate"].spec.template.metadata.labels);
});

test("a secret reaches only the services that use it", () => {
  const holders = (text) =>
    SERVICES.filter((name) => JSON.stringify(full[`Deployment/shop-${name}`]).includes(text));
  expect(holders("PENSTOCK_ADMIN_KEY")).toEqual(["ingest"]);
  expect(holders('"providers"')).toEqual(["summary-worker"]);
  expect(holders("AWS_SECRET_ACCESS_KEY")).toEqual(["ingest", "thumbnail-worker", "reconciler"]);
});

test("settings arrive as they were written, and a service's own win", () => {
  expect(envOf("reconciler").PENSTOCK_LOG_LEVEL).toBe("debug");
  expect(envOf("summary-worker").PENSTOCK_LOG_LEVEL).toBe("warn");
  expect(envOf("ingest").PENSTOCK_MAX_FILE_BYTES).toBe("2000000000");
  expect(JSON.parse(full["ConfigMap/shop-summary-worker"].data["profiles.json"])).toEqual(
    EVERYTHING.profiles,
  );
  expect(full["Deployment/shop-thumbnail-worker"].spec.template.spec.nodeSelector).toEqual({ pool: "cpu" });
});

test("a worker that scales on eligible work leaves its replica count to the autoscaler", () => {
  const { scaleTargetRef, triggers } = full["ScaledObject/shop-thumbnail-worker"].spec;
  expect(triggers[0].metadata.query).toBe('max(penstock_items_eligible{kind="thumbnail",namespace="media"})');
  expect(full[`Deployment/${scaleTargetRef.name}`].spec.replicas).toBeUndefined();
  expect(full["Deployment/shop-summary-worker"].spec.replicas).toBe(2);
  expect(Object.keys(plain).filter((key) => /^(ScaledObject|PodMonitor)/.test(key))).toEqual([]);
});
