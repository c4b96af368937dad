import fc from "fast-check";
import { expect, test } from "vitest";
import {
  admit,
  afterAnswer,
  afterFailure,
  afterMending,
  afterOverCap,
  blockOf,
  HEALTHY,
  probesDue,
} from "./health.ts";

const PROBE_MS = 3000;
const HOUR = 3_600_000;
const REASON = { code: "provider_unavailable", message: "" };
const SETTINGS = { seed: 1, numRuns: 300 };

/** One profile, with the documents that call it and a clock. */
function newWorld() {
  const tenants = new Map();
  const callers = new Map();
  let profile = HEALTHY;
  const world = {
    now: 1,
    health: (tenantId) => ({ profile, tenant: tenants.get(tenantId) ?? null }),
    keep(tenantId, health) {
      profile = health.profile;
      tenants.set(tenantId, health.tenant);
    },
    /** One attempt, which fails with `fault` if there is one. Gives "held_back", "answered" or the blame. */
    attempt({ tenant, document, waitMs = 1 }, fault) {
      const [tenantId, id] = [`t${tenant}`, `t${tenant}/${document}`];
      const caller = callers.get(id) ?? { id, tenantId, batchAt: 0, firstFailedAt: null, lastFailedAt: null };
      world.now += waitMs;
      const [admitted, admission] = admit(world.health(tenantId), caller, {
        now: world.now,
        probeMs: PROBE_MS,
      });
      world.keep(tenantId, admitted);
      if (admission.is === "held_back") return "held_back";
      const sentAt = world.now++;
      if (!fault) {
        world.keep(tenantId, afterAnswer(admitted, sentAt, world.now));
        callers.delete(id);
        return "answered";
      }
      const failure = { reason: REASON, fault, costly: false };
      const [failed, blame] = afterFailure(admitted, caller, failure, { now: world.now, probeMs: PROBE_MS });
      world.keep(tenantId, failed);
      callers.set(id, {
        ...caller,
        firstFailedAt: caller.firstFailedAt ?? world.now,
        lastFailedAt: world.now,
      });
      return blame;
    },
  };
  return world;
}

const fault = fc.constantFrom("profile", "provider", "unclear");
const waitMs = fc.oneof(fc.integer({ min: 1, max: 50 }), fc.integer({ min: 1, max: 30_000 }));
const step = (tenants = 3) =>
  fc.record({
    tenant: fc.nat(tenants - 1),
    document: fc.oneof(fc.nat(2), fc.nat(40)),
    waitMs,
    fault,
    answered: fc.boolean(),
    straggler: fc.boolean(),
  });
const steps = (tenants) => fc.array(step(tenants), { minLength: 1, maxLength: 150, size: "max" });

function afterAnything(history) {
  const world = newWorld();
  for (const each of history) world.attempt(each, each.answered ? undefined : each.fault);
  return world;
}

test("once two documents have failed, an outage is never blamed on one, whatever old answers still arrive", () => {
  const property = fc.property(steps(), fc.nat(1), (outage, secondTenant) => {
    const world = newWorld();
    const sentBefore = world.now;
    const first = [
      { tenant: 0, document: 0, fault: "unclear" },
      { tenant: secondTenant, document: 1, fault: "unclear" },
    ];
    for (const each of [...first, ...outage]) {
      const tenantId = `t${each.tenant}`;
      if (each.straggler) world.keep(tenantId, afterAnswer(world.health(tenantId), sentBefore, world.now));
      expect(["held_back", "down", "unsure"]).toContain(world.attempt(each, each.fault));
    }
  });
  fc.assert(property, SETTINGS);
});

test("whatever one tenant's documents provoke, no other tenant is held back", () => {
  const property = fc.property(steps(), (history) => {
    const world = newWorld();
    for (const each of history) {
      if (each.tenant === 0) world.attempt(each, each.answered ? undefined : each.fault);
      else expect(world.attempt(each)).toBe("answered");
    }
  });
  fc.assert(property, SETTINGS);
});

test("whatever has happened, a tenant that has had no trouble gets its first try at once", () => {
  const property = fc.property(steps(), (history) => {
    expect(afterAnything(history).attempt({ tenant: "new", document: 0 })).toBe("answered");
  });
  fc.assert(property, SETTINGS);
});

test("whatever has happened, every tenant has a probe within 20 s, and an answer to it ends its block", () => {
  const property = fc.property(steps(), (history) => {
    const world = afterAnything(history);
    world.now += 20_000;
    for (const tenant of [0, 1, 2]) {
      expect(world.attempt({ tenant, document: 0 })).toBe("answered");
      expect(blockOf(world.health(`t${tenant}`))).toBeNull();
    }
  });
  fc.assert(property, SETTINGS);
});

test("a document is never tried twice in a row without either being blamed or blocked", () => {
  const property = fc.property(steps(), step(), (history, last) => {
    const world = afterAnything(history);
    expect([1, 2].map(() => world.attempt(last, last.fault))).not.toEqual(["unsure", "unsure"]);
  });
  fc.assert(property, SETTINGS);
});

test("a document that fails while others are answered is blamed each time after the first", () => {
  const property = fc.property(fc.constantFrom("provider", "unclear"), fc.nat(1), (fault, neighbour) => {
    const world = newWorld();
    const blames = [0, 1, 2, 3].map((n) => {
      world.attempt({ tenant: neighbour, document: `good ${n}` });
      return world.attempt({ tenant: 0, document: "bad" }, fault);
    });
    expect(blames).toEqual(["unsure", "singled_out", "singled_out", "singled_out"]);
  });
  fc.assert(property, { ...SETTINGS, numRuns: 20 });
});

test("a server that wrote past the cap gets no call until someone has mended it", () => {
  const property = fc.property(steps(), steps(5), (history, later) => {
    const world = afterAnything(history);
    const sentBefore = world.now++;
    world.keep("t0", afterOverCap(world.health("t0"), REASON, world.now));
    world.keep("t1", afterAnswer(world.health("t1"), sentBefore, world.now));
    for (const each of later) expect(world.attempt({ ...each, waitMs: HOUR })).toBe("held_back");

    world.keep("t0", afterMending(world.health("t0"), world.now));
    expect(probesDue(world.health("t2"), world.now)).toBe(1);
    expect(world.attempt({ tenant: 2, document: 0 })).toBe("answered");
    expect(world.health("t2").profile.trouble).toBeNull();
  });
  fc.assert(property, { ...SETTINGS, numRuns: 50 });
});

test("hours of failures that may be billed are probed a few dozen times", () => {
  const failure = { reason: REASON, fault: "provider", costly: true };
  const caller = { id: "d", tenantId: "t", batchAt: 0, firstFailedAt: null, lastFailedAt: null };
  let health = { profile: HEALTHY, tenant: null };
  let calls = 0;
  for (let now = 1; now < 4 * HOUR; now += 1000) {
    const [admitted, admission] = admit(health, caller, { now, probeMs: PROBE_MS });
    if (admission.is === "held_back") continue;
    [health] = afterFailure(admitted, caller, failure, { now, probeMs: PROBE_MS });
    calls++;
  }
  expect(calls).toBeGreaterThan(16);
  expect(calls).toBeLessThan(50);
});

test("documents that always time out hold up no newer batch, and are not paid for without end", () => {
  const failure = { reason: REASON, fault: "provider", costly: true };
  const caller = (id, batchAt = 0) => ({ id, tenantId: "t", batchAt, firstFailedAt: 1, lastFailedAt: 1 });
  const at = (now) => ({ now, probeMs: PROBE_MS });
  let health = { profile: HEALTHY, tenant: null };
  for (const id of ["a", "b", "a"]) [health] = afterFailure(health, caller(id), failure, at(2));

  const admitted = (...asking) => admit(health, caller(...asking), at(3))[1].is;
  expect([admitted("b"), admitted("new", 3)]).toEqual(["held_back", "probe"]);
  const blameAfter = (hours) => afterFailure(health, caller("a"), failure, at(hours * HOUR))[1];
  expect([blameAfter(23), blameAfter(25)]).toEqual(["down", "document"]);
});
