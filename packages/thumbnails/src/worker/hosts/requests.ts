import type { Outcome } from "@penstock/engine";
import type { Fetched, MakeRoom, SourceFetcher } from "@penstock/outbound";
import { DEFAULT_THROTTLE_MS, type Permit } from "@penstock/queue";
import type { Source } from "../../images.ts";
import { laneOfOrigin } from "../../new-items.ts";
import type { ImageAttempt } from "../attempt.ts";
import type { HostGates } from "./host-gates.ts";
import type { SlowHosts } from "./slow-hosts.ts";

/** A host may drop a connection from which nothing has been read for this long, and is not at fault then. */
const LONG_STALL_MS = 5000;

type Answered = Extract<Fetched, { status: "fetched" | "unchanged" }>;

/** Every request to an image host goes through here, and has a permit from that host's gate. */
export interface HostRequests {
  fetch(attempt: ImageAttempt, url: string, validators?: Source["validators"]): Promise<Answered | Outcome>;
  /** Waits for the `result` of another attempt that fetches the same URL, and holds no permit meanwhile. */
  follow<T>(attempt: ImageAttempt, result: Promise<T>): Promise<T>;
}

function hostBusy(host: string, retryAfterMs: number): Outcome {
  const message = `${host} has asked to be left alone, or has as many requests open as it may.`;
  return { is: "retry", cause: "wait", reason: { code: "rate_limited", message }, retryAfterMs };
}

function toOutcome(fetched: Exclude<Fetched, Answered>, stalledMs: number): Outcome {
  const { reason } = fetched;
  if (fetched.status === "rejected") return { is: "rejected", reason };
  if (fetched.status === "throttled")
    return { is: "retry", cause: "rate_limit", reason, retryAfterMs: fetched.retryAfterMs || undefined };
  const ourFault = stalledMs > LONG_STALL_MS && reason.code === "source_unavailable";
  return { is: "retry", cause: ourFault ? "wait" : "failure", reason };
}

export function hostRequests(fetcher: SourceFetcher, gates: HostGates, slowHosts: SlowHosts): HostRequests {
  const spent = new WeakSet<Permit>();

  /** The permit that an attempt started with is good for one request, which is its first. */
  function ownPermit({ permit }: ImageAttempt): Permit | undefined {
    if (!permit || spent.has(permit)) return undefined;
    spent.add(permit);
    return permit;
  }

  async function request(
    attempt: ImageAttempt,
    permit: Permit,
    source: { url: string; validators?: Source["validators"] },
    makeRoom: MakeRoom,
  ): Promise<Answered | Outcome> {
    let stalledMs = 0;
    const timedMakeRoom: MakeRoom = (bytes) => {
      const from = Date.now();
      return makeRoom(bytes)?.then(() => {
        stalledMs += Date.now() - from;
      });
    };
    let closeMs: number | undefined;
    try {
      const { signal, stage } = attempt;
      const fetched = await stage("fetch", () =>
        fetcher.fetch({ ...source, signal, makeRoom: timedMakeRoom }),
      );
      if (fetched.status === "throttled") closeMs = fetched.retryAfterMs || DEFAULT_THROTTLE_MS;
      // Room was made for the most that the body could come to.
      void makeRoom(fetched.status === "fetched" ? fetched.bytes.length : 0);
      return fetched.status === "fetched" || fetched.status === "unchanged"
        ? fetched
        : toOutcome(fetched, stalledMs);
    } finally {
      void permit.release({ closeMs });
    }
  }

  return {
    fetch(attempt, url, validators) {
      const { origin, host } = new URL(url);
      const lane = laneOfOrigin(origin);
      return slowHosts.waitFor(attempt, lane, async (makeRoom) => {
        const permit = ownPermit(attempt) ?? (await gates.waitForPermit(attempt, lane));
        if ("waitMs" in permit) return hostBusy(host, permit.waitMs);
        return request(attempt, permit, { url, validators }, makeRoom);
      });
    },
    follow(attempt, result) {
      const { url } = attempt.item.input;
      if (url === undefined) return result;
      void ownPermit(attempt)?.release();
      return slowHosts.waitBehindAnother(attempt, laneOfOrigin(new URL(url).origin), result);
    },
  };
}
