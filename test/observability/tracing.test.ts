import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { type ReceivedSpan, startOtlpReceiver } from "@penstock/testkit/observers/otlp-receiver";
import { collect, type System, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";

const host = await startImageHost();
const provider = await startMockProvider();
const image = await makeImage();
afterAll(() => Promise.all([host.stop(), provider.close()]));

const named = (spans: ReceivedSpan[], prefix: string) => spans.filter((span) => span.name.startsWith(prefix));
const childrenOf = (spans: ReceivedSpan[], parent?: ReceivedSpan) =>
  spans.filter((span) => span.parentSpanId === parent?.spanId);
const outline = (spans: ReceivedSpan[]) =>
  spans.map((span) => [span.name, span.attributes["error.type"]].join(" ").trim());

function expectConnected(spans: ReceivedSpan[]) {
  const ids = new Set(spans.map((span) => span.spanId));
  expect(ids.size).toBe(spans.length);
  const unparented = spans.filter((span) => !ids.has(span.parentSpanId ?? ""));
  expect(unparented).toMatchObject([{ name: expect.stringMatching(/^create /), parentSpanId: undefined }]);
  expect(spans.filter((span) => span.failed)).toEqual(spans.filter((span) => span.attributes["error.type"]));
}

describe("with a collector", async () => {
  const receiver = await startOtlpReceiver();
  let system: System;
  beforeAll(async () => {
    const fast = { ...mockProfile(provider), apiKeyEnv: "PROVIDER_KEY" };
    const env = {
      OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url,
      OTEL_METRIC_EXPORT_INTERVAL: "2000",
      PENSTOCK_BACKOFF_MS: "50",
      PROVIDER_KEY: "provider-key-1234",
    };
    system = await startSystem({ env, profiles: { fast } });
  });
  afterAll(() => system.stop().then(receiver.stop));

  const spansOf = (traceId = "") => receiver.read().spans.filter((span) => span.traceId === traceId);
  /** Once it holds this many attempts, and what ingest and the relay send. */
  const traceOf = (traceId: string | undefined, attempts: number) =>
    until("the trace", () => {
      const spans = spansOf(traceId);
      const whole = ["process", "enqueue"].every((name) => named(spans, name).length >= attempts);
      return whole && named(spans, "create").length > 0 && spans;
    });
  const workerPid = (kind: string) =>
    system.info.services.find((each) => each.name === `${kind}-worker`)?.pid as number;

  test("an item retried on a second worker has one trace, linked to its request", async () => {
    const tenant = await system.tenant();
    const first = workerPid("thumbnail");
    const url = host.serve("/flaky.jpg", () => {
      if (workerPid("thumbnail") !== first) return image;
      process.kill(first, "SIGTERM");
      return { delayMs: 500, answer: { status: 503 } };
    });
    const caller = "0af7651916cd43dd8448eb211c80319c";
    const response = await fetch(`${system.info.url}/v1/batches`, {
      method: "POST",
      headers: { authorization: `Bearer ${tenant.key}`, traceparent: `00-${caller}-b7ad6b7169203331-01` },
      body: JSON.stringify({ kind: "thumbnail", items: [{ ref: "a", url: `${url}?token=url-secret` }] }),
    });
    const { id } = await tenant.wait(((await response.json()) as { id: string }).id);
    const [item] = await collect(tenant.batches.items(id));
    const spans = await traceOf(item?.traceId, 2);
    expectConnected(spans);

    const [request] = await until("the request's span", () => spansOf(caller).length > 0 && spansOf(caller));
    expect(request).toMatchObject({
      name: "POST /v1/batches",
      kind: "server",
      attributes: { "http.response.status_code": 202 },
    });
    expect(named(spans, "create")).toMatchObject([
      {
        name: "create thumbnail.{tenant}",
        kind: "producer",
        links: [{ traceId: caller, spanId: request?.spanId }],
        resource: { "service.name": "penstock-ingest" },
      },
    ]);
    expect(named(spans, "enqueue")[0]).toMatchObject({
      kind: "client",
      attributes: { "messaging.operation.type": "send" },
    });
    expect(named(spans, "wait")).toHaveLength(2);

    const [failed, succeeded] = named(spans, "process");
    expect(failed).toMatchObject({
      failed: true,
      resource: { "process.pid": first },
      attributes: { "penstock.attempt": 1 },
    });
    expect(outline(childrenOf(spans, failed))).toEqual(["fetch source_unavailable"]);
    expect(succeeded).toMatchObject({
      name: "process thumbnail.{tenant}",
      kind: "consumer",
      failed: false,
      resource: { "service.name": "penstock-thumbnail-worker", "process.pid": workerPid("thumbnail") },
      attributes: {
        "messaging.system": "bullmq",
        "messaging.destination.name": `thumbnail.${tenant.id}`,
        "messaging.message.id": item?.id,
        "penstock.attempt": 2,
      },
    });
    expect(outline(childrenOf(spans, succeeded))).toEqual(["fetch", "decode", "encode", "store"]);
    const stored = await tenant.items.get(item?.id ?? "");
    expect(stored.attempts[1]?.stages.map((stage) => stage.name)).toEqual([
      "fetch",
      "decode",
      "encode",
      "store",
    ]);
    await until("the log line", () =>
      new RegExp(`"traceId":"${item?.traceId}".*"attempt ended"`).test(system.logs()),
    );
  });

  test("provider calls are GenAI spans, with usage if it is known and an error if they fail", async () => {
    provider.behave((_, nth) => (nth === 1 ? "server_error" : "cached"));
    const tenant = await system.tenant({ profile: "fast" });
    const text = "The private-words parcel never came.";
    const { id } = await tenant.submit({ kind: "summary", items: [{ ref: "private-ref", text }] });
    await tenant.wait(id);
    const [item] = await collect(tenant.items.find("private-ref"));
    const spans = await traceOf(item?.traceId, 2);
    expectConnected(spans);

    expect(named(spans, "process").map((attempt) => outline(childrenOf(spans, attempt)))).toEqual([
      ["hold", "call provider_unavailable", "settle"],
      ["hold", "call", "settle"],
    ]);
    const [refused, answered] = named(spans, "chat");
    expect(refused?.failed).toBe(true);
    expect(refused?.attributes).not.toHaveProperty(["gen_ai.usage.input_tokens"]);
    const {
      inputTokens = 0,
      cacheReadTokens = 0,
      cacheWriteTokens = 0,
      outputTokens,
    } = provider.bill.at(-1)?.tokens ?? {};
    expect(answered).toMatchObject({
      name: "chat small-1",
      kind: "client",
      failed: false,
      attributes: {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "small-1",
        "gen_ai.usage.input_tokens": inputTokens + cacheReadTokens + cacheWriteTokens,
        "gen_ai.usage.output_tokens": outputTokens,
        "server.address": "127.0.0.1",
      },
    });
  });

  test("the attempt of a killed worker is in the trace, above the stages that it had sent", async () => {
    provider.behave((_, nth) => (nth === 1 ? "hang" : "ok"));
    const tenant = await system.tenant({ profile: "fast" });
    const { id } = await tenant.submit({ kind: "summary", items: [{ ref: "a", text: "My lamp flickers." }] });
    const [item] = await collect(tenant.batches.items(id));
    await until("the first stage", () => named(spansOf(item?.traceId), "hold").length);
    process.kill(workerPid("summary"), "SIGKILL");
    await tenant.wait(id);

    const spans = await traceOf(item?.traceId, 2);
    expectConnected(spans);
    const lost = spans.find((span) => span.attributes["penstock.attempt"] === 1);
    expect(lost).toMatchObject({
      attributes: { "error.type": "worker_lost", "penstock.rescued": true },
      resource: { "service.name": "penstock-reconciler" },
    });
    expect(outline(childrenOf(spans, lost))).toEqual(["hold"]);
  });

  test("a row that is rejected at intake has a failed span", async () => {
    const tenant = await system.tenant();
    const { id } = await tenant.submit({ kind: "thumbnail", items: [{ ref: "a", url: "not a url" }] });
    const [item] = await collect(tenant.batches.items(id));
    expect(outline(await traceOf(item?.traceId, 0))).toEqual(["create thumbnail.{tenant} invalid_url"]);
  });

  test("metrics arrive from every service", async () => {
    const from = (service: string, name: string) =>
      receiver
        .read()
        .metrics.some(
          (each) => each.resource["service.name"] === `penstock-${service}` && each.names.includes(name),
        );
    await until("ingest's", () => from("ingest", "penstock.items.accepted"));
    await until("the thumbnail worker's", () => from("thumbnail-worker", "penstock.objects.created"));
    await until("the summary worker's", () => from("summary-worker", "penstock.tokens"));
    await until("the reconciler's", () => from("reconciler", "penstock.items.eligible"));
    expect(new Set(receiver.read().requests.map((request) => request.contentType))).toEqual(
      new Set(["application/x-protobuf"]),
    );
  });

  test("no text, ref, source URL, secret or command line is exported", () => {
    const sent = receiver
      .read()
      .requests.map((request) => request.body)
      .join();
    const { adminKey, databaseUrl } = system.info;
    expect(sent).toContain("small-1");
    const never = ["private-words", "private-ref", "url-secret", "provider-key", "main.js", "process.owner"];
    expect([...never, adminKey, new URL(databaseUrl).password].filter((text) => sent.includes(text))).toEqual(
      [],
    );
  });

  test("an import of 10,000 items loses no span", { timeout: 240_000 }, async () => {
    const tenant = await system.tenant(UNLIMITED);
    const rows = Array.from({ length: 10_000 }, (_, n) => `T-${n},Order ${n} arrived broken.`);
    const batch = await tenant.import(Buffer.from(["id,text", ...rows].join("\n")), {
      kind: "summary",
      filename: "t.csv",
    });
    expect((await tenant.wait(batch.id)).counts.succeeded).toBe(10_000);

    const traces = new Set((await collect(tenant.batches.items(batch.id))).map((item) => item.traceId));
    const tracesWith = (name: string) =>
      new Set(
        named(receiver.read().spans, name).flatMap((span) => (traces.has(span.traceId) ? span.traceId : [])),
      ).size;
    for (const name of ["create", "enqueue", "wait", "process", "hold", "call", "chat", "settle"])
      await expect
        .poll(() => tracesWith(name), { message: name, timeout: 30_000, interval: 500 })
        .toBe(10_000);
  });
});

test("the environment chooses the protocol, the resource and the sampler, which keeps whole traces", async () => {
  const receiver = await startOtlpReceiver();
  onTestFinished(receiver.stop);
  const system = await startSystem({
    env: {
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${receiver.url}/v1/traces`,
      OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
      OTEL_SERVICE_NAME: "media",
      OTEL_RESOURCE_ATTRIBUTES: "deployment.environment.name=staging",
      OTEL_TRACES_SAMPLER: "parentbased_traceidratio",
      OTEL_TRACES_SAMPLER_ARG: "0.25",
    },
  });
  try {
    const tenant = await system.tenant(UNLIMITED);
    const items = Array.from({ length: 400 }, (_, n) => ({ ref: `${n}`, text: `Order ${n} is late.` }));
    await tenant.wait((await tenant.submit({ kind: "summary", items })).id);
  } finally {
    // Stopping sends what is left.
    await system.stop();
  }

  const kept = named(receiver.read().spans, "create").map((span) => span.traceId);
  expect(kept.length).toBeGreaterThan(50);
  expect(kept.length).toBeLessThan(150);
  expect(
    named(receiver.read().spans, "process")
      .map((span) => span.traceId)
      .sort(),
  ).toEqual(kept.sort());
  for (const { resource } of receiver.read().spans)
    expect(resource).toMatchObject({ "service.name": "media", "deployment.environment.name": "staging" });
  expect(new Set(receiver.read().requests.map((request) => request.contentType))).toEqual(
    new Set(["application/json"]),
  );
  expect(receiver.read().metrics).toEqual([]);
}, 120_000);

test("a collector that refuses spans is logged, and holds no item back", async () => {
  const system = await startSystem({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: `${host.url}/no-collector` } });
  onTestFinished(system.stop);
  const tenant = await system.tenant();
  const { id } = await tenant.submit({ kind: "summary", items: [{ ref: "a", text: "The mug is chipped." }] });
  expect((await tenant.wait(id)).status).toBe("succeeded");
  await until("the complaint", () => /Not Found.*OpenTelemetry complains/.test(system.logs()));
}, 120_000);
