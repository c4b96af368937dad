import { createHash } from "node:crypto";
import type { Client } from "@penstock/client";
import type { ItemRequest, ItemState, Kind } from "@penstock/contracts";
import { makeImage } from "@penstock/testkit/images";
import type { ErrorBehaviour } from "@penstock/testkit/mock-provider";
import type { Dice } from "./dice.ts";
import { MARKER, type Rig } from "./rig.ts";

const LONG_SENTENCES = 150;

/** An item to submit, with the states that it may end in. */
export interface Subject {
  request: ItemRequest;
  fates: ItemState[];
}

/** Runs when a worker asks the host or the provider about a subject. The answer waits for it. */
type OnAsked = () => Promise<unknown>;

export interface Subjects {
  /** Mostly healthy; now and then a repeat, an upload, a long document, or one that cannot work. */
  any(kind: Kind, tenant: Client): Promise<Subject>;
  healthy(kind: Kind, onAsked?: OnAsked): Promise<Subject>;
  /** A document that the provider always answers with 403. */
  forbidden(): Subject;
  /** Makes the provider fail every call in this way, or work again. */
  setOutage(outage: ErrorBehaviour | undefined): void;
}

/** Which document a prompt is about. Every sentence and every summary names it, so every part does too. */
export function documentOf(text: string): string {
  return new RegExp(`${MARKER}\\d+`).exec(text)?.[0] ?? "";
}

function ticket(number: number, sentences: number): string {
  return Array.from(
    { length: sentences },
    (_, line) => `Customer ${MARKER}${number} still waits for parcel ${line} of the order.`,
  ).join(" ");
}

/** Answers are slow, so that a light load still has attempts in flight whenever a fault comes. */
export function createSubjects({ host, provider }: Rig, dice: Dice): Subjects {
  const hooks = new Map<string, OnAsked>();
  const forbidden = new Set<string>();
  let outage: ErrorBehaviour | undefined;
  let made = 0;
  const latencyOf = (digest: Buffer): number => 100 + 2 * digest.readUInt8();
  const digestOf = (text: string): Buffer => createHash("sha256").update(text).digest();

  provider.behave(({ text }) => ({
    is: outage ?? (forbidden.has(documentOf(text)) ? "forbidden" : "ok"),
    text: `${documentOf(text)} waits for ${digestOf(text).readUInt32BE()}.`,
    latencyMs: latencyOf(digestOf(text)),
    until: hooks.get(documentOf(text))?.(),
  }));

  async function hosted(seed: number, onAsked?: OnAsked): Promise<{ url: string }> {
    const path = `/${made++}.jpg`;
    const answer = await makeImage({ seed });
    return {
      url: host.serve(path, async () => {
        await onAsked?.();
        return { delayMs: latencyOf(digestOf(path)), answer };
      }),
    };
  }

  function subject(
    source: { url: string } | { upload: string } | { text: string },
    fate: ItemState,
  ): Subject {
    return { request: { ref: `ref-${made++}`, ...source }, fates: [fate] };
  }

  const healthy: Subjects["healthy"] = async (kind, onAsked) => {
    const number = ++made;
    if (kind === "thumbnail") return subject(await hosted(number, onAsked), "succeeded");
    if (onAsked) hooks.set(MARKER + number, onAsked);
    return subject({ text: ticket(number, 3) }, "succeeded");
  };

  async function anyImage(tenant: Client, roll: number): Promise<Subject> {
    if (roll === 1) return subject({ url: `${host.url}/gone.jpg` }, "rejected");
    if (roll === 2) return subject(await hosted(0), "succeeded");
    if (roll > 3) return healthy("thumbnail");
    const { id } = await tenant.upload(await makeImage({ seed: ++made }));
    return subject({ upload: id }, "succeeded");
  }

  async function anyDocument(roll: number): Promise<Subject> {
    if (roll === 1) return subject({ text: " " }, "rejected");
    if (roll === 2) return subject({ text: ticket(0, 3) }, "succeeded");
    if (roll > 3) return healthy("summary");
    return subject({ text: ticket(++made, LONG_SENTENCES) }, "succeeded");
  }

  return {
    healthy,
    forbidden() {
      const number = ++made;
      forbidden.add(MARKER + number);
      return { ...subject({ text: ticket(number, 3) }, "rejected"), fates: ["rejected", "cancelled"] };
    },
    setOutage(next) {
      outage = next;
    },
    any(kind, tenant) {
      const roll = dice.between(1, 8);
      return kind === "thumbnail" ? anyImage(tenant, roll) : anyDocument(roll);
    },
  };
}
