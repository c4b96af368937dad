// A test run tells its test files, and the processes that they start, about itself through these variables.

/** The URL of the Postgres that all test files share. */
export const SHARED_POSTGRES = "PENSTOCK_TEST_POSTGRES";

/** The path of a file that holds the shared Postgres's log, and the deadlocks of every private one. */
export const POSTGRES_LOG = "PENSTOCK_TEST_POSTGRES_LOG";

/** A random name for the running test file. The names of its databases start with it. */
export const FILE_ID = "PENSTOCK_TEST_FILE_ID";

export function runVariable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Only tests that Vitest runs with servers have it.`);
  return value;
}
