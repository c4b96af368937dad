import type { Program } from "./values.ts";
import { detachOption, filled, idOf, outOption } from "./values.ts";

const loadTenants = () => import("../commands/tenants.ts");
const loadPresets = () => import("../commands/presets.ts");
const loadCalls = () => import("../commands/calls.ts");

const TENANT = "the tenant's id (default: --tenant)";

const SETTINGS_HELP = `
A setting is path=value, a JSON object, a JSON file, or - for standard input:
  shop limits.thumbnail.perSecond=20 budget.usd=none
  shop '{"retention": {"textDays": 7}}'`;

function addTenants(program: Program): void {
  const tenants = program.command("tenants").description("create tenants, and set their limits and budgets");
  const withSettings = (name: string, summary: string) =>
    tenants
      .command(name)
      .description(summary)
      .usage("[options] <id> [setting...]")
      .argument("[words...]")
      .option("--per-second <n>", "items started each second, of each kind")
      .option("--concurrency <n>", "items running at once, of each kind")
      .option("--max-outstanding <n>", "unfinished items, past which a submit is refused")
      .option("--budget-usd <amount>", "dollars a month, or none")
      .option("--budget-tokens <n>", "tokens a month, or none")
      .option("--profile <name>", "the default summary profile")
      .option("--profiles <names>", "other profiles that it may use, with commas")
      .addHelpText("after", SETTINGS_HELP);

  withSettings("create", "create a tenant").action(async (words, _, command) =>
    (await loadTenants()).createTenant(words, command.optsWithGlobals()),
  );
  withSettings("set", "change some of a tenant's settings, at once").action(async (words, _, command) =>
    (await loadTenants()).setTenant(words, command.optsWithGlobals()),
  );
  tenants
    .command("get")
    .description("show a tenant's settings")
    .argument("[id]", TENANT, filled)
    .action(async (id) => (await loadTenants()).getTenant(id, program.opts()));
  tenants
    .command("list")
    .description("list tenants")
    .action(async () => (await loadTenants()).listTenants(program.opts()));
  tenants
    .command("delete")
    .description("erase a tenant and all of its data for good; the ledger stays")
    .argument("<id>", "the tenant's id", filled)
    .action(async (id) => (await loadTenants()).deleteTenant(id, program.opts()));
}

function addKeys(program: Program): void {
  const keys = program.command("keys").description("create and revoke a tenant's API keys");
  keys
    .command("create")
    .description("create a key, and print it this once")
    .argument("[tenant]", TENANT, filled)
    .action(async (tenant) => (await loadTenants()).createKey(tenant, program.opts()));
  keys
    .command("list")
    .description("list keys")
    .argument("[tenant]", TENANT, filled)
    .action(async (tenant) => (await loadTenants()).listKeys(tenant, program.opts()));
  keys
    .command("revoke")
    .description("revoke a key")
    .usage("[options] [tenant] <key-id>")
    .argument("<key-id>", "", filled)
    .argument("[last]", "", filled)
    .action(async (head, last) =>
      (await loadTenants()).revokeKey(last && head, last ?? head, program.opts()),
    );
}

function addPresets(program: Program): void {
  const presets = program.command("presets").description("choose the sizes, formats and crops of thumbnails");
  presets
    .command("list")
    .description("list presets")
    .action(async () => (await loadPresets()).listPresets(program.opts()));
  presets
    .command("get")
    .description("print a preset as JSON")
    .argument("[name]", "the preset", filled, "default")
    .action(async (name) => (await loadPresets()).getPreset(name, program.opts()));
  presets
    .command("put")
    .description("create or replace a preset")
    .argument("<name>", "the preset")
    .argument("<json>", 'a JSON file, - for standard input, or \'{"variants": {"card": {"widths": [400]}}}\'')
    .action(async (name, source) => (await loadPresets()).putPreset(name, source, program.opts()));
  presets
    .command("regenerate")
    .description("make every ref's thumbnails by the preset as it is now, and wait")
    .argument("[name]", "the preset", filled, "default")
    .addOption(outOption("a folder for the thumbnails, the results and a contact sheet"))
    .addOption(detachOption())
    .action(async (name, _, command) => (await loadPresets()).regenerate(name, command.optsWithGlobals()));
  presets
    .command("upload")
    .description("upload a watermark, and print the id that a recipe names it by")
    .argument("<image>", "an image file", filled)
    .action(async (file) => (await loadPresets()).uploadWatermark(file, program.opts()));
}

function addBilling(program: Program): void {
  program
    .command("usage")
    .description("show a tenant's statement, down to documents")
    .option("--month <yyyy-mm>", "the month, in UTC (default: this one)")
    .option("--csv", "print CSV, a row per document")
    .option("--all", "a row per tenant")
    .action(async (_, command) => (await import("../commands/usage.ts")).usage(command.optsWithGlobals()));

  const calls = program
    .command("calls")
    .description("list and release provider calls whose outcome is unknown");
  calls
    .command("list", { isDefault: true })
    .description("list calls")
    .option("--outcome <outcome>", "the calls to list", "unknown")
    .action(async (_, command) => (await loadCalls()).listCalls(command.optsWithGlobals()));
  calls
    .command("release")
    .description("give an unknown call's hold back to the budget")
    .addArgument(idOf("call"))
    .requiredOption("--reason <text>", "why, for the record")
    .action(async (id, _, command) => (await loadCalls()).releaseCall(id, command.optsWithGlobals()));
}

export function addTenantCommands(program: Program): void {
  program.commandsGroup("Tenants:");
  for (const add of [addTenants, addKeys, addPresets, addBilling]) add(program);
}
