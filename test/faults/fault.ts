import type { Kind } from "@penstock/contracts";
import { until } from "@penstock/testkit/until";
import type { Dice } from "./dice.ts";
import type { Load } from "./load.ts";
import type { Rig, RigOptions } from "./rig.ts";
import type { ServiceProcess } from "./services.ts";

export interface Scene extends Rig {
  load: Load;
  dice: Dice;
}

export interface Fault extends RigOptions {
  name: string;
  /** The kinds whose workers it kills or suspends. No other item may count a failure, or lose a paid call. */
  loses?: Kind[];
  /** Resolves at the fault's end. */
  strike(scene: Scene): Promise<void>;
}

/** The process that runs the item now. */
export function workerOf(rig: Rig, ref: string): Promise<ServiceProcess> {
  return until(`a worker to run ${ref}`, async () => {
    const [item] = await rig.sql<{ worker: string }>(
      "select worker_id as worker from items where ref = $1 and state = 'running'",
      [ref],
    );
    return rig.services.all.find((service) => item?.worker.split("-").at(-2) === String(service.pid()));
  });
}

/** An attempt that waits for its host or provider. */
interface Caught {
  ref: string;
  worker: ServiceProcess;
  release(): void;
}

export async function catchAttempt(scene: Scene, kind: Kind): Promise<Caught> {
  let asked = false;
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const subject = await scene.load.subjects.healthy(kind, () => {
    asked = true;
    return released;
  });
  await scene.load.submit("north", kind, [subject]);
  await until("the attempt to start", () => asked);
  const { ref } = subject.request;
  return { ref, worker: await workerOf(scene, ref), release };
}

/** Has an image and a paid answer arrive just after `begin`, so that the fault meets work that is half done. */
export async function midAttempt(scene: Scene, begin: () => unknown): Promise<void> {
  const caught = await Promise.all([catchAttempt(scene, "thumbnail"), catchAttempt(scene, "summary")]);
  await begin();
  for (const { release } of caught) release();
}

/** Waits for a sign that the fault has bitten. */
export async function untilReason({ sql }: Rig, code: string, ref = "%"): Promise<void> {
  const query = `select from transitions t join items i on i.id = item_id where t.reason->>'code' = $1 and ref like $2`;
  await until(`an attempt to end with ${code}`, async () => (await sql(query, [code, ref])).length > 0);
}
