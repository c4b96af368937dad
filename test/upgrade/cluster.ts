import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { startImageHost } from "@penstock/testkit/image-host";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { startS3 } from "@penstock/testkit/s3-server";
import { startPostgres, startRedis } from "@penstock/testkit/servers";
import { expect } from "vitest";
import { startBalancer } from "../deployment/balancer.ts";
import { THIS_TREE } from "./release.ts";
import { spawnReplica } from "./replica.ts";
import { startWebhookReceiver } from "./webhook-receiver.ts";

const ADMIN_KEY = "admin-key-of-the-upgrade-test";
const PROVIDER_KEY = "provider-key";
/** A fetch and a provider call stay unanswered from the fill until after the migration, and must not time out. */
const PATIENCE_SECONDS = 290;

/** In the order of replacement: a new ingest meets old workers, and then an old ingest meets new workers. */
const REPLICAS = ["ingest", "thumbnail-worker", "summary-worker", "reconciler", "ingest"];

const run = promisify(execFile);

/** The servers and mocks of one installation. `install()` then runs the release in the folder `release` on them. */
export async function startCluster(release) {
  const { createClient } = await import(join(release, "packages/client/dist/index.js"));
  const [postgres, redis, s3, host, provider, balancer, receiver, folder] = await Promise.all([
    startPostgres(),
    startRedis(),
    startS3(),
    startImageHost(),
    startMockProvider({ apiKey: PROVIDER_KEY }),
    startBalancer(),
    startWebhookReceiver(),
    mkdtemp(join(tmpdir(), "penstock-upgrade-")),
  ]);
  const env = {
    ...s3.env,
    AWS_EC2_METADATA_DISABLED: "true",
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    PENSTOCK_STORAGE_URL: s3.url,
    PENSTOCK_ADMIN_KEY: ADMIN_KEY,
    PENSTOCK_ALLOW_SOURCES: "127.0.0.1/32",
    PENSTOCK_PROFILES: join(folder, "profiles.json"),
    PENSTOCK_RECONCILE_CRON: "off",
    PENSTOCK_BACKOFF_MS: "20",
    PENSTOCK_FETCH_TIMEOUT_SECONDS: String(PATIENCE_SECONDS),
    PROVIDER_KEY,
  };
  // A 429 closes a whole profile, so documents that are meant to meet one use `busy`.
  const profile = { ...mockProfile(provider), apiKeyEnv: "PROVIDER_KEY", timeoutSeconds: PATIENCE_SECONDS };
  await writeFile(env.PENSTOCK_PROFILES, JSON.stringify({ paid: profile, busy: profile }));

  const replicas = [];
  const migrate = (tree) => run(process.execPath, [join(tree, "apps/ingest/dist/migrate.js")], { env });
  /** The release's own client. It never tries a call again, so a single bad answer fails the test. */
  const client = (key, url = balancer.url) => createClient({ url, key, retryMs: 0, firstContactMs: 0 });

  async function start(tree, name) {
    const replica = spawnReplica(tree, name, env);
    replicas.push(replica);
    await replica.ready;
    if (replica.url) balancer.add(replica.url);
  }

  return {
    host,
    provider,
    receiver,
    balancer,
    /** For the test's own files. */
    folder,
    client,
    admin: client(ADMIN_KEY),
    adminKey: ADMIN_KEY,

    async install() {
      await migrate(release);
      await Promise.all(REPLICAS.map((name) => start(release, name)));
    },
    migrateToThisTree: () => migrate(THIS_TREE),
    releasedReplicas: () => replicas.filter(({ tree }) => tree === release),

    /** Starts this tree's version of a replica, and then stops the old one as an orchestrator would. */
    async replace(old) {
      await start(THIS_TREE, old.name);
      if (old.url) {
        await balancer.remove(old.url);
        // By the time of this answer, the replica has read every request that the balancer sent it.
        await client(ADMIN_KEY, old.url).me();
      }
      expect(await old.stop(), old.log()).toBe(0);
    },

    /** Runs the release's command, and resolves to what it prints. It rejects unless the exit status is 0. */
    async releasedCli(key, ...words) {
      const { stdout } = await run(process.execPath, [join(release, "apps/cli/dist/main.js"), ...words], {
        cwd: folder,
        env: { PENSTOCK_URL: balancer.url, PENSTOCK_API_KEY: key, HOME: folder },
      });
      return stdout;
    },

    loggedErrors: () =>
      replicas.flatMap(({ tree, name, errors }) =>
        errors().map((line) => `${tree === release ? "released" : "new"} ${name}: ${line}`),
      ),

    async stop() {
      await Promise.all(replicas.map((replica) => replica.stop("SIGKILL")));
      const servers = [postgres, redis, s3, host, balancer, receiver];
      await Promise.all([...servers.map((server) => server.stop()), provider.close()]);
      await rm(folder, { recursive: true });
    },
  };
}
