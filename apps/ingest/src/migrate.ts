import { migrate } from "@penstock/postgres";
import { DatabaseEnv, readEnv } from "@penstock/service";

try {
  const applied = await migrate(readEnv(DatabaseEnv).DATABASE_URL);
  console.error(applied.length > 0 ? `Applied ${applied.join(", ")}.` : "The database is up to date.");
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(`Could not migrate: ${message || code}`);
  process.exitCode = 1;
}
