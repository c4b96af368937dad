import type { RunningAttempt } from "@penstock/engine";
import { type Database, throughOutage } from "@penstock/postgres";
import { findInstallation } from "../objects/object-keeper.ts";
import type { ImageInput, ThumbnailOptions } from "../stored-shapes.ts";

export type ImageColumns = { input: ImageInput };
export type ImageAttempt = RunningAttempt<ThumbnailOptions, ImageColumns>;

/** Finds the installation that the store's marker must name, and waits if Postgres is away. */
export const ownerOf = (db: Database) => () => throughOutage(() => findInstallation(db));
