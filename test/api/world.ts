import type { Item } from "@penstock/contracts";
import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { startMockProvider } from "@penstock/testkit/mock-provider";
import { collect, startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";

export type World = Awaited<ReturnType<typeof startWorld>>;

/** A stack in which one tenant, the owner, has one of everything. */
export async function startWorld() {
  const host = await startImageHost();
  const provider = await startMockProvider({ behave: (_, nth) => (nth === 1 ? "reset" : "ok") });
  const fast = mockProfile(provider);
  const system = await startSystem({
    env: { PENSTOCK_BACKOFF_MS: "20", PENSTOCK_RECONCILE_CRON: "off" },
    profiles: { fast },
  });
  const stop = () => Promise.all([system.stop(), host.stop(), provider.close()]);
  try {
    const { admin } = system;
    const webhook = { url: host.serve("/owner-hook", { status: 204 }), secret: "owner-secret" };
    const owner = await system.tenant({ profile: "fast", webhook });
    const image = await makeImage();
    const url = host.serve("/owner.jpg", image);
    const upload = await owner.upload(image);
    await owner.presets.put("owner-preset", {
      variants: { tile: { widths: [16], aspect: "4:3", fit: "cover" } },
    });
    const images = [
      { ref: "owner-ref", url },
      { ref: "owner-ref", upload: upload.id, focalPoint: { x: 0.5, y: 0.5 } },
      { ref: "owner-spare", url: `${host.url}/missing.jpg` },
    ];
    const thumbnails = await owner.wait((await owner.submit({ kind: "thumbnail", items: images })).id);
    const documents = [{ ref: "owner-ref", text: "The owner-parcel never came." }];
    const summaries = await owner.wait((await owner.submit({ kind: "summary", items: documents })).id);
    const [item] = (await collect(owner.batches.items(thumbnails.id))) as [Item];
    const [call] = await collect(admin.calls.list());
    const delivery = await until(
      "a webhook",
      async () => (await system.sql<{ id: string }>("select id from deliveries"))[0],
    );
    const reconciliation = await admin.reconciliations.start({ dryRun: true });
    await admin.reconciliations.wait(reconciliation.id);
    const page = await (await fetch(system.info.url)).text();

    return {
      system,
      stop,
      owner,
      image,
      url,
      upload,
      thumbnails,
      summaries,
      item,
      call,
      delivery,
      reconciliation,
      asset: /assets\/([\w.-]+\.js)/.exec(page)?.[1],
      spareKey: await admin.keys.create(owner.id),
      spareTenant: await system.tenant(),
      api: (await (await fetch(`${system.info.url}/openapi.json`)).json()) as Api,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

type Content = Record<string, { schema: object }>;
export type Referable<T> = T & { $ref?: string };

export interface Operation {
  operationId: string;
  security: Record<string, unknown>[];
  parameters: Referable<{ name: string; in: string; required?: boolean; schema: object }>[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Referable<{ headers?: object; content?: Content }>>;
}

interface Api {
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, object>>;
}

/** By name, as in `GET /v1/batches/{id}`. */
export function operationsOf(api: Api): Map<string, Operation> {
  const named = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(
      ([method, operation]) => [`${method.toUpperCase()} ${path}`, operation] as const,
    ),
  );
  return new Map(named);
}
