import { execFile } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export interface Account {
  uid: number;
  gid: number;
}

/** A server's program: how to recognize it, and how to get it. */
export interface Program {
  /** Its name in messages, with the version that is needed. */
  title: string;
  commands: string[];
  /** Where packages put it outside PATH. */
  folders?(): string[];
  /** The argument that makes it print its version. The default is --version. */
  versionArgument?: string;
  /** Whether the program at `path`, which printed `version`, will do. */
  accepts(version: string, path: string): boolean;
  /** The account that must be able to run it. The default is the current user. */
  account?: Account;
  packages: { conda: string; apt?: string; brew?: string };
}

export const HOMEBREW_PREFIXES = ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"];

export function pathFolders(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? "").split(delimiter).filter((folder) => folder.startsWith("/"));
}

export function commandsIn(folders: string[], commands: string[]): string[] {
  return folders.flatMap((folder) => commands.map((command) => join(folder, command))).filter(existsSync);
}

/** The `bin` of each folder in `parent` whose name starts with `prefix`, highest version first. */
export function versionedFolders(parent: string, prefix: string): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((name) => join(parent, name, "bin"));
}

export async function findProgram(program: Program, folders: string[]): Promise<string | undefined> {
  for (const path of commandsIn(folders, program.commands)) {
    try {
      const { stdout } = await promisify(execFile)(path, [program.versionArgument ?? "--version"], {
        cwd: "/",
        ...program.account,
      });
      if (program.accepts(stdout, realpathSync(path))) return path;
    } catch {
      // This program is broken, or the account cannot run it, so try the next one.
    }
  }
  return undefined;
}
