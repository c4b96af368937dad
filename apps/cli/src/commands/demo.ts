import { join, relative } from "node:path";
import { type Client, PenstockError } from "@penstock/client";
import type { Batch } from "@penstock/contracts";
import { besideBundle } from "../bundles.ts";
import { CommandError, EXIT } from "../failures.ts";
import { commandLine, type Globals } from "../globals.ts";
import { SHEET_FILE } from "../outputs/check-out.ts";
import { asOperator, withSession } from "../session.ts";
import { note, print } from "../terminal/output.ts";
import { submit } from "./submit.ts";
import { usage } from "./usage.ts";

const SHOP = "demo-shop";
const SUPPORT = "demo-support";

/** The catalogue names a picture that does not exist for this product. */
const BAD_REF = "VASE-TALL";

const inClone = (path: string): string => relative(".", besideBundle(`../../../${path}`)) || ".";

async function ensureTenant(client: Client, id: string): Promise<void> {
  await client.tenants.create({ id, budget: { tokens: 1_000_000 } }).catch((error) => {
    if (!(error instanceof PenstockError && error.status === 409)) throw error;
  });
}

async function onlyTheBadRowFailed(client: Client, { id, counts }: Batch): Promise<boolean> {
  const { data } = await client.batches.items(id, { state: "rejected" }).page();
  return counts.succeeded === counts.requested - 1 && data[0]?.ref === BAD_REF;
}

export async function demo({ data, out = inClone("out") }: Globals & { out?: string }): Promise<void> {
  // The demo must never make tenants on someone's real installation.
  delete process.env.PENSTOCK_URL;
  delete process.env.PENSTOCK_API_KEY;
  const shop = { data, tenant: SHOP };
  const support = { data, tenant: SUPPORT };
  const catalogue = inClone("examples/catalogue.csv");
  const tickets = inClone("examples/tickets.csv");
  const step = (title: string, command: string): void => print("", `── ${title}`, `$ ${command}`, "");

  note("Starting the local stack…");
  await asOperator({ data }, async (client) => {
    await Promise.all([ensureTenant(client, SHOP), ensureTenant(client, SUPPORT)]);

    step(
      "A shop's catalogue, with one bad row on purpose",
      commandLine(shop, "thumbnails", catalogue, "--out", out),
    );
    const thumbnails = await submit("thumbnail", [catalogue], { ...shop, out });
    step("A support team's tickets", commandLine(support, "summarize", tickets));
    const summaries = await submit("summary", [tickets], support);
    step("What each tenant used", commandLine({ data }, "usage", "--all"));
    await usage({ data, all: true });

    const asMeant =
      thumbnails && (await withSession(shop, (as) => onlyTheBadRowFailed(as.client, thumbnails)));
    if (!asMeant || summaries?.status !== "succeeded")
      throw new CommandError("The demo did not go as it should.");
  });
  process.exitCode = EXIT.succeeded;
  print(
    "",
    "── Next",
    `Look at the thumbnails:    ${join(out, SHEET_FILE)}`,
    `Get a link to the console: ${commandLine({ data }, "up")}`,
    `Try your own images:       ${commandLine({ data }, "thumbnails", "FOLDER", "--out", "DIR")}`,
  );
}
