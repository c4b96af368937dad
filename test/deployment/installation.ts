import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient } from "@penstock/client";
import { SERVICES } from "@penstock/contracts";
import { makeImage } from "@penstock/testkit/images";
import { until } from "@penstock/testkit/until";
import { onTestFinished } from "vitest";
import { assembleServices, readiness } from "./service-folders.ts";

const key = "admin-key-for-tests";

/** Migrates, and gives the means to run services on these servers until the test ends. Ingest comes with the tenant `shop`. */
export async function install(servers, profiles = {}) {
  const services = await assembleServices();
  onTestFinished(services.remove);
  const env = {
    PENSTOCK_ADMIN_KEY: key,
    PENSTOCK_STORAGE_URL: pathToFileURL(services.folder("objects")).href,
    PENSTOCK_PROFILES: join(services.folder("summary-worker"), "profiles.json"),
    PENSTOCK_RECONCILE_CRON: "off",
    ...servers,
  };
  await mkdir(services.folder("objects"));
  await writeFile(env.PENSTOCK_PROFILES, JSON.stringify(profiles));
  await services.exec("ingest", ["node", "service/dist/migrate.js"], env);

  const ingest = await services.start("ingest", env);
  const admin = createClient({ url: ingest.url, key });
  await admin.tenants.create({ id: "shop", profiles: ["builtin", ...Object.keys(profiles)] });
  const shop = createClient({ url: ingest.url, key, tenant: "shop" });
  const start = (name, changes = {}) => services.start(name, { ...env, ...changes });
  let documents = 0;

  return {
    admin,
    shop,
    /** The same tenant, through another ingest. */
    shopAt: ({ url }) => createClient({ url, key, tenant: "shop" }),
    ingest,
    start,
    /** Starts the other services, and resolves to all four once they are ready. */
    async startAll() {
      const others = await Promise.all(
        SERVICES.filter((name) => name !== "ingest").map((name) => start(name)),
      );
      for (const each of others)
        await until(`${each.name} to be ready`, async () => (await readiness(each)).ready);
      return [ingest, ...others];
    },
    /** A batch of each kind. */
    async submitBoth(size) {
      const { id: upload } = await shop.upload(await makeImage());
      const refs = Array.from({ length: size }, () => `ref-${++documents}`);
      return Promise.all([
        shop.submit({ kind: "thumbnail", items: [{ ref: refs[0], upload }] }),
        shop.submit({ kind: "summary", items: refs.map((ref) => ({ ref, text: `Parcel ${ref} is late.` })) }),
      ]);
    },
  };
}
