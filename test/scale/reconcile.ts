// Times a reconciliation of a large installation on the folder store. Linux only: it reads /proc.
// After a build: npx -y pnpm exec tsx test/scale/reconcile.ts [OBJECTS] [DOCUMENTS]
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEFAULT_PRESET, outputName, type ReconcileRequest } from "@penstock/contracts";
import { type System, startSystem } from "@penstock/testkit/system";

const [objects = 1_000_000, documents = 1_000_000] = process.argv.slice(2).map(Number);
const TICKS_PER_SECOND = 100;
const TENANT = "large";

const NAMES = Object.entries(DEFAULT_PRESET.variants).flatMap(([variant, { widths, formats }]) =>
  widths.flatMap((width) =>
    formats.map((format) => outputName({ variant, width, format, generation: "0123456789" })),
  ),
);

/** Ids that rise with `n`, as real ones rise with time. */
const idOf = (prefix: number): string =>
  `lpad(to_hex(n), 32, '0000000${prefix}000000000000000000000000')::uuid`;

async function addBatch(system: System, kind: string, count: number): Promise<string> {
  const [batch] = await system.sql<{ id: string }>(
    `insert into batches (id, tenant_id, kind, phase, preset, profile, requested, accepted, succeeded, finished_at)
     values (gen_random_uuid(), $1, $2, 'visible', 'default', 'builtin', $3, $3, $3, now()) returning id`,
    [TENANT, kind, count],
  );
  return batch?.id ?? "";
}

/** Rows as workers leave them, and empty files: a run that is not deep reads none of a healthy object. */
async function addImages(system: System, root: string): Promise<string[]> {
  const count = Math.ceil(objects / NAMES.length);
  const result = {
    thumbhash: "x".repeat(28),
    color: "#a0522d",
    warnings: [],
    outputs: NAMES.map((name) => ({ name, width: 400, height: 300, bytes: 0 })),
  };
  const images = await system.sql<{ image: string }>(
    `insert into items (id, batch_id, seq, tenant_id, kind, ref, position, row, input, lane, state, image, result)
     select ${idOf(1)}, $1, n, $2, 'thumbnail', 'SKU-' || n, 1, n, '{}', 'lane', 'succeeded', md5(n::text), $4
     from generate_series(1, $3) n returning image`,
    [await addBatch(system, "thumbnail", count), TENANT, count, result],
  );
  await system.sql(
    `insert into objects (key, state, bytes, checksum, width, height, item_id)
     select tenant_id || '/' || image || '/' || name, 'committed', 0, sha256(''), 400, 300, id from items, unnest($1::text[]) name`,
    [NAMES],
  );
  const folders = images.map(({ image }) => join(root, TENANT, image));
  for (const folder of folders) {
    mkdirSync(folder, { recursive: true });
    for (const name of NAMES) writeFileSync(join(folder, name), "");
  }
  return folders;
}

async function addDocuments(system: System): Promise<void> {
  const batchId = await addBatch(system, "summary", documents);
  for (let first = 1; first <= documents; first += 50_000) {
    const page = [batchId, TENANT, first, Math.min(first + 49_999, documents)];
    await system.sql(
      `with documents as (
         insert into items (id, batch_id, seq, tenant_id, kind, ref, position, row, input, lane, state)
         select ${idOf(2)}, $1, n, $2, 'summary', 'T-' || n, 1, n, '{}', 'builtin', 'succeeded' from generate_series($3::int, $4) n
         returning id
       ), kept as (insert into texts (item_id, tenant_id, text) select id, $2, 'The parcel is late.' from documents)
       insert into calls (id, tenant_id, month, batch_id, item_id, round, attempt, reuse_key, profile, model, prices, outcome,
         hold_tokens, hold_cost, input_tokens, output_tokens, cost)
       select id, $2, date_trunc('month', now()), $1, id, 1, 1, id, 'builtin', 'm', '{}', 'measured', 0, 0, 100, 20, 27000 from documents`,
      page,
    );
    await system.sql(
      `select enter_in_ledger(array(select ${idOf(2)} from generate_series($1::int, $2) n))`,
      page.slice(2),
    );
  }
}

/** Of a process and its children, living or ended. */
function cpuSeconds(pid: number): number {
  const ticks = readdirSync("/proc").map((name) => {
    try {
      const fields = readFileSync(`/proc/${name}/stat`, "utf8").split(") ")[1]?.split(" ").map(Number) ?? [];
      return Number(name) === pid || fields[1] === pid
        ? fields.slice(11, 15).reduce((sum, each) => sum + each)
        : 0;
    } catch {
      return 0;
    }
  });
  return ticks.reduce((sum, each) => sum + each) / TICKS_PER_SECOND;
}

async function measure({ info, admin }: System, label: string, options: ReconcileRequest): Promise<void> {
  const pidOf = (name: string): number =>
    [...info.services, ...info.servers].find((part) => part.name === name)?.pid ?? 0;
  const read = (): number[] => [
    performance.now() / 1000,
    cpuSeconds(pidOf("reconciler")),
    cpuSeconds(pidOf("postgres")),
  ];
  const before = read();
  const { status, error, counts, retention } = await admin.reconciliations.wait(
    (await admin.reconciliations.start(options)).id,
  );
  const [wall, reconciler, postgres] = read().map((now, index) => (now - (before[index] ?? 0)).toFixed(1));
  const peak = Number(
    /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pidOf("reconciler")}/status`, "utf8"))?.[1],
  );
  console.log(
    `${label}: ${wall} s; CPU ${reconciler} s + ${postgres} s in Postgres; peak ${Math.round(peak / 1024)} MB`,
  );
  console.log(JSON.stringify({ status, error, counts, retention }));
}

const system = await startSystem({ env: { PENSTOCK_RECONCILE_CRON: "off" } });
try {
  await system.admin.tenants.create({ id: TENANT });
  const folders = await addImages(system, fileURLToPath(system.info.storageUrl));
  await system.sql("vacuum analyze");
  await measure(system, `${objects} objects`, {});

  if (documents > 0) {
    await addDocuments(system);
    await system.admin.tenants.update(TENANT, { retention: { textDays: 0 } });
    await system.sql("vacuum analyze");
    await measure(system, `with ${documents} documents whose text is due`, {});
  }

  for (const folder of folders.filter((_, index) => index % 100 === 0)) {
    rmSync(join(folder, NAMES[0] ?? ""));
    for (const name of [NAMES[1] ?? "", "stray"]) writeFileSync(join(folder, name), "x");
  }
  await measure(system, "with drift, dry run", { dryRun: true });

  const erasing = performance.now();
  while (!(await system.admin.tenants.remove(TENANT)).erased);
  console.log(`erasing the tenant: ${((performance.now() - erasing) / 1000).toFixed(1)} s`);
} finally {
  await system.stop();
}
