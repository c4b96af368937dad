import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { findTool } from "@penstock/testkit/tools";
import { parseAllDocuments } from "yaml";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CHART = join(ROOT, "infra/helm/penstock");
export const run = promisify(execFile);

export type Chart = Awaited<ReturnType<typeof renderChart>>;

export const COMPOSE_SECRETS = {
  PENSTOCK_ADMIN_KEY: "admin0key0for0tests",
  POSTGRES_PASSWORD: "postgres0password",
  REDIS_PASSWORD: "redis0password",
  GRAFANA_PASSWORD: "grafana0password",
};

/** What Compose makes of the file, given a copy of .env.example and these variables. It needs no engine. */
export async function composeConfig(env = {}) {
  const compose = await findTool({ program: "docker-compose", condaPackage: "docker-compose" });
  const args = ["--env-file", ".env.example", "--file", "docker-compose.yml", "config", "--format", "json"];
  return JSON.parse((await run(compose, args, { cwd: ROOT, env })).stdout);
}

export const CHART_VALUES = {
  image: { repository: "registry.example.com/penstock" },
  secret: "penstock",
  storageUrl: "s3://penstock",
};

export async function helm(args, values) {
  const path = await findTool({
    program: "helm",
    condaPackage: "kubernetes-helm",
    versionArgument: "version",
  });
  const running = run(path, [...args, "--values", "-"]);
  running.child.stdin.end(JSON.stringify(values));
  return (await running).stdout;
}

/** The chart's objects by kind and name, such as `Deployment/shop-ingest`. */
export async function renderChart(values = {}) {
  const text = await helm(["template", "shop", CHART, "--namespace", "media"], {
    ...CHART_VALUES,
    ...values,
  });
  const objects = parseAllDocuments(text).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return document.toJS();
  });
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}

export const containerOf = (workload) => workload.spec.template.spec.containers[0];
