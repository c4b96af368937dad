import { type Database, findInstallation, type Installation, throughOutage } from "@penstock/db";

/** Finds the installation that the store's marker must name. */
export const ownerOf = (db: Database) => (): Promise<Installation> =>
  throughOutage(() => findInstallation(db));
