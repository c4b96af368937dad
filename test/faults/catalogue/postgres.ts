import { ok, strictEqual } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LEASE_MS } from "@penstock/contracts";
import { type Fault, midAttempt } from "../fault.ts";

const RESETS = 25;

export const POSTGRES_FAULTS: Fault[] = [
  {
    name: "Postgres half-open",
    async strike(scene) {
      await midAttempt(scene, scene.postgres.proxy.freeze);
      await sleep(scene.dice.between(1000, 14_000));
      scene.postgres.proxy.heal();
    },
  },
  {
    name: "every open connection to Postgres dead, while new ones work",
    async strike(scene) {
      const { postgres, services } = scene;
      await midAttempt(scene, () => {
        postgres.proxy.freeze();
        postgres.proxy.heal();
      });
      // With new connections, rescue sees no outage and so gives the workers no extra time.
      await services.named("reconciler").kill();
      await services.named("reconciler").start();
    },
  },
  {
    name: "Postgres killed and restarted",
    ownPostgres: true,
    async strike(scene) {
      const { server } = scene.postgres;
      ok(server);
      await midAttempt(scene, () => server.kill());
      await server.start();
    },
  },
  {
    name: "Postgres away for longer than a lease",
    async strike(scene) {
      const { postgres, services, dice } = scene;
      // The server stays up, so its start time cannot tell rescue that there was an outage.
      await midAttempt(scene, postgres.proxy.cut);
      for (const service of services.all) strictEqual(await service.readiness(), 503);
      await sleep(DEFAULT_LEASE_MS + dice.between(2000, 5000));
      postgres.proxy.heal();
    },
  },
  {
    name: "connections to Postgres and Redis reset before their answers arrive",
    async strike({ postgres, redis, dice }) {
      let resets = 0;
      for (const { proxy } of [postgres, redis]) {
        proxy.watch(() => {
          if (resets === RESETS * 2 || dice.between(1, 15) > 1) return;
          resets++;
          // The request is on its way by then, so it takes effect and nobody hears of it.
          setImmediate(() => {
            proxy.cut();
            proxy.heal();
          });
        });
      }
      while (resets < RESETS * 2) await sleep(100);
    },
  },
];
