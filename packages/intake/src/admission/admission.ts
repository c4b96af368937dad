import { stat } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { type RequestResult, refuse } from "@penstock/contracts";
import { fileFormat } from "../file-kinds.ts";
import { FairBudget } from "./fair-budget.ts";
import { FREE_BYTES, withParked } from "./park.ts";
import { RightOfWay } from "./right-of-way.ts";

// A body first arrives on disk, in one of its tenant's places, and then waits for room in memory, which all tenants
// share. So its true size is known, even if it was chunked or compressed, and a slow sender holds up only its own tenant.

const MB = 1024 * 1024;
const PLACES_PER_TENANT = 16;
/** Bodies up to this size have a budget of their own, so that they never wait behind larger ones. */
const SMALL_BODY_BYTES = MB;
const SMALL_BUDGET_BYTES = 16 * MB;
const LARGE_BUDGET_BYTES = 100 * MB;
/** A file is read a page at a time, so a larger one takes no more memory than one of this size. */
const READING_BYTES = 16 * MB;

const BUSY = refuse("ingest_busy", "Too many large bodies are being taken in at once. Send this one again.");

export interface Sender {
  tenantId: string;
  request: IncomingMessage;
}

type Admitted<T> = Promise<RequestResult<T>>;

/** Decides when a request's body may take up disk and memory. */
export interface Admission {
  /** Runs `work`, which takes the body in, once the tenant has a place for it. A silent sender is cut off. */
  arriving<T>(sender: Sender, work: () => Promise<T>): Admitted<T>;
  /** Takes in `chunks`, and runs `work` with all of them once there is room in memory. */
  holding<T>(sender: Sender, chunks: AsyncIterable<Buffer>, work: (body: Buffer) => Promise<T>): Admitted<T>;
  /** Runs `work`, which reads an imported file, once there is room in memory. */
  reading<T>(sender: Sender, file: string, work: () => Promise<T>): Admitted<T>;
  /** The same pages, paced so that small requests go first. */
  paced: RightOfWay["giveWay"];
}

const isKnownToBeSmall = ({ headers }: IncomingMessage): boolean =>
  Number(headers["content-length"]) <= FREE_BYTES && !headers["content-encoding"];

async function cutOffIfSilent<T>(request: IncomingMessage, ms: number, work: () => Promise<T>): Promise<T> {
  const { socket } = request;
  const arrived = (): void => void socket.setTimeout(0);
  // Node's server destroys a socket that times out.
  socket.setTimeout(ms);
  request.once("end", arrived);
  try {
    return await work();
  } finally {
    request.off("end", arrived);
    arrived();
  }
}

/** The bytes that reading the file goes through: for a workbook, those that it unpacks to. */
async function sizeAsRead(file: string): Promise<number> {
  const { size } = await stat(file);
  if (size >= READING_BYTES || (await fileFormat(file)).format !== "zip") return size;
  const { openArchive } = await import("../formats/zip.ts");
  // An archive that cannot be opened is refused, with the reason, when it is read.
  const archive = await openArchive(file, Number.POSITIVE_INFINITY).catch(() => undefined);
  archive?.close();
  return archive?.unpackedBytes ?? size;
}

/** `waitMs` is how long a body waits for a place or for memory, and how long its sender may be silent. */
export function createAdmission(waitMs: number, stopping: AbortSignal): Admission {
  const places = new FairBudget({ capacity: Number.POSITIVE_INFINITY, perTenant: PLACES_PER_TENANT });
  const small = new FairBudget({ capacity: SMALL_BUDGET_BYTES });
  const large = new FairBudget({ capacity: LARGE_BUDGET_BYTES });
  const rightOfWay = new RightOfWay();
  // Another replica can take what still waits here.
  stopping.addEventListener("abort", () => {
    for (const budget of [places, small, large]) budget.refuseWaiting();
  });

  async function admit<T>(
    budget: FairBudget,
    { tenantId }: Sender,
    amount: number,
    work: () => Promise<T>,
  ): Admitted<T> {
    const run = async (): Admitted<T> => ({ ok: true, value: await work() });
    return (await budget.hold(tenantId, amount, run, stopping.aborted ? 0 : waitMs)) ?? BUSY;
  }

  const inMemory = <T>(sender: Sender, bytes: number, work: () => Promise<T>): Admitted<T> =>
    admit(bytes <= SMALL_BODY_BYTES ? small : large, sender, bytes, work);

  return {
    async arriving(sender, work) {
      const watched = (): ReturnType<typeof work> => cutOffIfSilent(sender.request, waitMs, work);
      if (isKnownToBeSmall(sender.request)) return { ok: true, value: await rightOfWay.take(watched) };
      return admit(places, sender, 1, watched);
    },
    holding: (sender, chunks, work) =>
      withParked(chunks, ({ size, read }) => inMemory(sender, size, async () => work(await read()))),
    reading: async (sender, file, work) =>
      inMemory(sender, Math.min(await sizeAsRead(file), READING_BYTES), work),
    paced: (pages) => rightOfWay.giveWay(pages),
  };
}
