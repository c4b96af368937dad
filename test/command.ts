import { execFile } from "node:child_process";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import type { System } from "@penstock/testkit/system";

/** Runs the built command. */
export function penstock(
  env: Record<string, string>,
  ...words: string[]
): Promise<{ status: number; stdout: string; stderr: string }> {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [CLI, ...words],
      { env: { ...testEnv(), ...env }, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

export const asAdmin = ({ info }: System): Record<string, string> => ({
  PENSTOCK_URL: info.url,
  PENSTOCK_API_KEY: info.adminKey,
});
