import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SERVICES, SHUTDOWN_DEADLINE_MS } from "@penstock/contracts";
import { serviceEnv } from "@penstock/local-stack";
import { beforeAll, expect, test } from "vitest";
import { COMPOSE_SECRETS, composeConfig, ROOT } from "./manifests.ts";

let config: Awaited<ReturnType<typeof composeConfig>>, dockerfile: string;
beforeAll(async () => {
  config = await composeConfig(COMPOSE_SECRETS);
  dockerfile = await readFile(join(ROOT, "infra/Dockerfile"), "utf8");
});

const namesWhere = (holds) =>
  Object.keys(config.services)
    .filter((name) => holds(config.services[name], name))
    .sort();

test.each(Object.keys(COMPOSE_SECRETS))("Compose does not start until %s is set", async (name) => {
  await expect(composeConfig({ ...COMPOSE_SECRETS, [name]: undefined })).rejects.toThrow(
    `required variable ${name} is missing a value`,
  );
});

test("a secret reaches only the services that use it", () => {
  const holders = (secret) =>
    namesWhere((service) => JSON.stringify(service).includes(COMPOSE_SECRETS[secret]));
  expect(holders("PENSTOCK_ADMIN_KEY")).toEqual(["ingest"]);
  expect(holders("GRAFANA_PASSWORD")).toEqual(["grafana"]);
});

test("the services that use the store share one folder, on a volume that their user can write to", () => {
  const users = namesWhere((service) => service.environment?.PENSTOCK_STORAGE_URL);
  expect(users).toEqual(["ingest", "reconciler", "thumbnail-worker"]);
  for (const name of users) {
    const { environment, volumes } = config.services[name];
    const target = fileURLToPath(environment.PENSTOCK_STORAGE_URL);
    expect(volumes).toContainEqual(expect.objectContaining({ type: "volume", source: "objects", target }));
    expect(dockerfile).toContain(`RUN install -d -o 1000 -g 1000 ${target}\n`);
  }
});

test("ports open on loopback alone, and none keeps a worker or the reconciler from being scaled", () => {
  const ports = Object.values(config.services).flatMap((service) => service.ports ?? []);
  expect(new Set(ports.map((port) => port.host_ip))).toEqual(new Set(["127.0.0.1"]));
  const single = namesWhere((service) => service.ports || service.container_name);
  expect(single).toEqual(["grafana", "ingest", "jaeger", "prometheus"]);
});

test("every server has a health check, and every file that is mounted exists", () => {
  expect(namesWhere((service) => service.image && service.restart && !service.healthcheck)).toEqual([]);
  const mounts = Object.values(config.services).flatMap((service) => service.volumes ?? []);
  const paths = [
    ...mounts.filter(({ type }) => type === "bind").map(({ source }) => source),
    config.configs.profiles.file,
  ];
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test.each(SERVICES)(
  "%s is built from its own folder, tuned as in the local stack, and given time to stop",
  (name) => {
    const { build, stop_grace_period: grace } = config.services[name];
    const stage = dockerfile.split(/^FROM /m).find((text) => text.startsWith(`service AS ${build.target}\n`));
    expect(stage).toContain(`COPY --from=build /services/${name} .`);
    for (const variable of Object.keys(serviceEnv(name, {}))) expect(stage).toContain(`${variable}=`);
    expect(1000 * Number.parseInt(grace, 10)).toBeGreaterThan(SHUTDOWN_DEADLINE_MS);
  },
);
