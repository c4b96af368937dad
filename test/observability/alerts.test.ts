import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { findPromtool } from "@penstock/testkit/observers/prometheus";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";

const cwd = new URL("../../infra/prometheus/", import.meta.url);
const readYaml = async (name: string) => parse(await readFile(new URL(name, cwd), "utf8"));

let path: string;
beforeAll(async () => {
  path = await findPromtool();
});

const promtool = (...args: string[]) =>
  promisify(execFile)(path, args, { cwd }).then(
    () => "passed",
    ({ stdout, stderr }) => `${stdout}${stderr}`,
  );

test("Prometheus accepts the configuration and the rules", async () => {
  expect(await promtool("check", "config", "prometheus.yml")).toBe("passed");
});

test("alerts fire when they should, and only then", async () => {
  expect(await promtool("test", "rules", "rules.test.yml")).toBe("passed");
});

test("every alert has a case in which it fires and one in which it does not", async () => {
  const rules: { alert?: string }[] = (await readYaml("rules.yml")).groups[0].rules;
  const tests: { alert_rule_test: { alertname: string; exp_alerts: unknown[] }[] }[] = (
    await readYaml("rules.test.yml")
  ).tests;
  const cases = tests
    .flatMap((each) => each.alert_rule_test)
    .map((each) => `${each.alertname} ${each.exp_alerts.length > 0}`);
  expect(new Set(cases)).toEqual(
    new Set(rules.flatMap(({ alert }) => (alert ? [`${alert} true`, `${alert} false`] : []))),
  );
});
