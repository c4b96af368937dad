import { collect } from "@penstock/testkit/system";
import { afterAll, expect, test } from "vitest";
import { CASES, type Sample, send } from "./cases.ts";
import { operationsOf, startWorld } from "./world.ts";

/** Written out, so that no route becomes public, or leaves the admin's hands, without a change here. */
const PUBLIC = ["GET /", "GET /assets/{name}", "GET /objects/{key}", "GET /openapi.json"];
const ADMIN_ONLY = /^\w+ \/v1\/(tenants|calls|deliveries|reconciliations|unrestored|usage\/tenants)/;

const world = await startWorld();
afterAll(world.stop);
const { system, owner } = world;
const stranger = await system.tenant();
const revoked = await system.admin.keys.create(owner.id);
await system.admin.keys.revoke(owner.id, revoked.id);
const departed = await system.tenant();
await system.admin.tenants.remove(departed.id);

const guarded = [...operationsOf(world.api).keys()].filter((name) => !PUBLIC.includes(name));
const owned = [world.thumbnails.id, world.summaries.id, world.item.id, `"${owner.id}"`, "owner-"];

const ownersThings = () =>
  Promise.all([
    system.admin.tenants.get(owner.id),
    system.admin.tenants.get(world.spareTenant.id),
    collect(system.admin.keys.list(owner.id)),
    collect(system.admin.calls.list()),
    collect(owner.batches.list()),
    collect(owner.batches.items(world.thumbnails.id)),
    collect(owner.presets.list()),
    collect(owner.ledger.list()),
  ]);
const before = await ownersThings();

/** Sends the operation's requests about the owner's things, checks that none comes back, and gives the first's status. */
async function attempt(name: string, key: string | undefined, headers?: Sample["headers"]) {
  const statuses: number[] = [];
  for (const sample of CASES[name]?.(world).filter((each) => !each.status) ?? []) {
    const response = await send(world, name, { ...sample, headers: { ...sample.headers, ...headers } }, key);
    const body = await response.text();
    expect(owned.filter((mark) => body.includes(mark))).toEqual([]);
    statuses.push(response.status);
  }
  expect(statuses[0], `${name} needs a case in api/cases.ts`).toBeDefined();
  return statuses[0];
}

test.each(guarded)(
  "%s gives nothing to no key, a wrong key, a revoked key or a deleted tenant's",
  async (name) => {
    for (const key of [undefined, `${owner.key}x`, revoked.key, departed.key]) {
      expect(await attempt(name, key)).toBe(401);
      expect(await attempt(name, key, { "penstock-tenant": owner.id })).toBe(401);
    }
  },
);

test.each(guarded)("%s gives another tenant's key nothing of the owner's", async (name) => {
  const adminOnly = ADMIN_ONLY.test(name);
  expect(await attempt(name, stranger.key, { "penstock-tenant": owner.id })).toBe(adminOnly ? 403 : 404);
  if (adminOnly) {
    expect([await attempt(name, stranger.key), await attempt(name, owner.key)]).toEqual([403, 403]);
    return;
  }
  // What names one of the owner's things finds none. The rest act on the stranger's own.
  const namesAThing =
    (name.includes("{") && !name.startsWith("PUT")) || name.startsWith("DELETE") || name === "GET /v1/ledger";
  const status = await attempt(name, stranger.key);
  if (namesAThing) expect(status).toBe(404);
  else expect(status).toBeLessThan(300);
});

test("another tenant cannot use the owner's upload, nor anyone download it", async () => {
  const batch = await stranger.submit({ kind: "thumbnail", items: [{ ref: "a", upload: world.upload.id }] });
  expect(await collect(stranger.batches.items(batch.id))).toMatchObject([
    { reason: { code: "upload_not_found" } },
  ]);
  const [upload] = await system.sql<{ key: string }>("select key from objects where key like $1", [
    `${owner.id}/uploads/%`,
  ]);
  expect(upload).toBeDefined();
  expect((await send(world, "GET /objects/{key}", { ids: [upload?.key] })).status).toBe(404);
});

test("none of that has changed anything of the owner's", async () => {
  expect(await ownersThings()).toEqual(before);
});
