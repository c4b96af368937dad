import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../fixtures/scratch-folder.ts";
import { ensureProgram } from "./install.ts";
import { commandsIn, pathFolders } from "./program.ts";

const PROGRAM = {
  title: "Example 2",
  commands: ["penstock-example"],
  accepts: (version: string) => version.trim() === "2",
  packages: { conda: "example=2", apt: "example", brew: "example" },
};

// Writes the program first and may fail afterwards, as an interrupted install does.
const MICROMAMBA = `#!/bin/sh
echo "$@" >> "$CALLS"
mkdir -p "$4/bin"
printf '#!/bin/sh\\necho 2\\n' > "$4/bin/penstock-example"
chmod +x "$4/bin/penstock-example"
[ -z "$FAIL" ] || { echo "$FAIL" >&2; exit 1; }
`;

async function createMachine(programs: Record<string, string>) {
  const folder = await scratchFolder();
  const bin = join(folder, "bin");
  await mkdir(bin);
  for (const tool of ["mkdir", "chmod"])
    await symlink(commandsIn(pathFolders(process.env), [tool])[0], join(bin, tool));
  for (const [name, text] of Object.entries(programs))
    await writeFile(join(bin, name), text, { mode: 0o755 });
  const env = { PATH: bin, PENSTOCK_CACHE: join(folder, "cache"), CALLS: join(folder, "calls") };
  const calls = async () => (await readFile(env.CALLS, "utf8")).trim().split("\n");
  return { env, log: () => undefined, calls };
}

test("a missing program is installed once, however many ask for it at the same time", async () => {
  const machine = await createMachine({ micromamba: MICROMAMBA, "penstock-example": "#!/bin/sh\necho 1" });
  const paths = await Promise.all([1, 2, 3, 4].map(() => ensureProgram(PROGRAM, machine)));
  expect(new Set(paths)).toEqual(
    new Set([join(machine.env.PENSTOCK_CACHE, "example-2/bin/penstock-example")]),
  );
  expect(await machine.calls()).toEqual([
    expect.stringContaining("--override-channels -c conda-forge example=2"),
  ]);
});

test("an install that did not finish is reported, and is not taken for a finished one", async () => {
  const machine = await createMachine({ micromamba: MICROMAMBA });
  const failing = { ...machine, env: { ...machine.env, FAIL: "connection lost" } };
  await expect(ensureProgram(PROGRAM, failing)).rejects.toThrow("connection lost");
  await ensureProgram(PROGRAM, machine);
  expect(await machine.calls()).toHaveLength(2);
});

test("without an installer, the message gives the command to run", async () => {
  await expect(ensureProgram(PROGRAM, await createMachine({}))).rejects.toThrow(/Run: .* install example$/);
});
