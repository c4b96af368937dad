import sql from "sql-template-tag";
import type { Queryable } from "../database.ts";

export interface Installation {
  id: string;
  /** Whether the manifest has any row. */
  hasObjects: boolean;
}

export async function findInstallation(db: Queryable): Promise<Installation> {
  const [installation] = await db.query<Installation>(
    sql`select id, (select min(key) from objects) is not null as has_objects from installation`,
  );
  return installation as Installation;
}
