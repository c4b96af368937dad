import { readFile } from "node:fs/promises";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { afterAll, expect, test } from "vitest";
import { CASES, type Sample, send } from "./cases.ts";
import { type Operation, operationsOf, type Referable, startWorld } from "./world.ts";

const world = await startWorld();
afterAll(world.stop);
const { api, owner, system } = world;
const operations = operationsOf(api);

function resolve<T>(thing: Referable<T>): T {
  const [, , section = "", name = ""] = thing.$ref?.split("/") ?? [];
  return thing.$ref ? (api.components[section]?.[name] as T) : thing;
}

/** The document allows fields that it does not name. Here they are errors, or it could describe next to nothing. */
function errorsOf(schema: object | undefined, value: unknown, coerceTypes = false) {
  const text = JSON.stringify({ properties: { value: schema }, $defs: api.components.schemas });
  const closed = JSON.parse(text.replaceAll("#/components/schemas/", "#/$defs/"), (_, node) =>
    node?.type === "object" && node.properties ? { additionalProperties: false, ...node } : node,
  );
  const validate = formats
    .default(new Ajv2020({ strictTypes: false, validateSchema: false, coerceTypes }))
    .compile(closed);
  expect(schema).toBeDefined();
  return validate({ value }) ? [] : validate.errors;
}

function expectDescribedRequest(operation: Operation, { ids = [], query = {}, headers = {}, body }: Sample) {
  const parameters = operation.parameters.map(resolve);
  const inPath = parameters.filter((each) => each.in === "path");
  const given = { ...query, ...headers, ...Object.fromEntries(ids.map((id, n) => [inPath[n]?.name, id])) };
  for (const [name, value] of Object.entries(given)) {
    const parameter = parameters.find((each) => each.name.toLowerCase() === name.toLowerCase());
    expect(errorsOf(parameter?.schema, value, true), name).toEqual([]);
  }
  expect(parameters.filter((each) => each.required && !(each.name in given))).toEqual([]);

  const { required = false, content } = operation.requestBody ?? {};
  if (body === undefined) expect(required).toBe(false);
  else if (Buffer.isBuffer(body)) expect(content).toHaveProperty(["application/octet-stream"]);
  else expect(errorsOf(content?.["application/json"]?.schema, body)).toEqual([]);
}

async function expectDescribedAnswer(name: string, response: Response) {
  const body = await response.text();
  const described = operations.get(name)?.responses[response.status];
  expect(described, `${name} answered ${response.status} ${body}`).toBeDefined();
  const { content, headers = {} } = resolve(described ?? {});
  for (const header of Object.keys(headers)) expect(response.headers.get(header), header).not.toBeNull();
  if (!content || name.startsWith("HEAD")) return expect(body, "a body that is not described").toBe("");

  const [type = ""] = response.headers.get("content-type")?.split(";") ?? [];
  expect(Object.keys(content)).toContain(type);
  expect(errorsOf(content[type]?.schema, /[/+]json$/.test(type) ? JSON.parse(body) : body)).toEqual([]);
}

test("the document is valid OpenAPI 3.1, with a name for each operation", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone({ ...api }))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set([...operations.values()].map((each) => each.operationId)).size).toBe(operations.size);
  expect(Object.keys(api.components.schemas ?? {})).toEqual(
    expect.arrayContaining(["Batch", "Item", "Entry", "Problem"]),
  );
});

test("a schema that is in both requests and answers keeps its plain name for answers", () => {
  const names = Object.keys(api.components.schemas ?? {});
  expect(names).toEqual(expect.arrayContaining(["FocalPoint", "FocalPointInput", "Budget", "BudgetInput"]));
  expect(names.filter((name) => /.Output$/.test(name))).toEqual([]);
});

test("every operation has a case in api/cases.ts", () => {
  expect(Object.keys(CASES).sort()).toEqual([...operations.keys()].sort());
});

test("docs/api.md lists every operation of the API", async () => {
  const page = await readFile(new URL("../../docs/api.md", import.meta.url), "utf8");
  expect(
    [...operations.keys()].filter((name) => name.includes("/v1/") && !page.includes(`\`${name}\``)),
  ).toEqual([]);
});

test.each(Object.entries(CASES))("%s takes and answers what the document says", async (name, samplesOf) => {
  const operation = operations.get(name) as Operation;
  const [scheme] = Object.keys(operation.security[0] ?? {});
  const key = scheme && (scheme === "tenantKey" ? owner.key : system.info.adminKey);
  const samples = samplesOf(world);
  expect(samples[0]).not.toHaveProperty("status");
  for (const sample of samples) {
    const response = await send(world, name, sample, key);
    await expectDescribedAnswer(name, response.clone());
    if (sample.status) expect(response.status).toBe(sample.status);
    else {
      expect(response.ok, await response.text()).toBe(true);
      expectDescribedRequest(operation, sample);
    }
  }
  if (key) await expectDescribedAnswer(name, await send(world, name, samples[0] ?? {}));
});

test("a tenant over its cap gets the 429 that the document describes", async () => {
  const { key } = await system.tenant({ limits: { maxOutstanding: 0 } });
  const response = await send(world, "POST /v1/batches", CASES["POST /v1/batches"]?.(world)[0] ?? {}, key);
  expect(response.status).toBe(429);
  await expectDescribedAnswer("POST /v1/batches", response);
});
