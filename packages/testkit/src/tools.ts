import { ensureProgram } from "@penstock/local-stack/servers";

interface Tool {
  program: string;
  condaPackage: string;
  /** For a program that refuses --version. */
  versionArgument?: string;
}

/** The path of a program that a test runs: from PATH, or installed from conda-forge into the cache. */
export function findTool({ program, condaPackage, versionArgument }: Tool): Promise<string> {
  return ensureProgram(
    {
      title: program,
      commands: [program],
      versionArgument,
      accepts: () => true,
      packages: { conda: condaPackage },
    },
    { env: process.env, log: console.error },
  );
}
