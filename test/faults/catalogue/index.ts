import type { Fault } from "../fault.ts";
import { FLOOD_FAULTS } from "./floods.ts";
import { LOAD_FAULTS } from "./load.ts";
import { POSTGRES_FAULTS } from "./postgres.ts";
import { POISON_FAULTS, PROCESS_FAULTS } from "./processes.ts";
import { PROVIDER_FAULTS } from "./provider.ts";
import { REDIS_FAULTS } from "./redis.ts";
import { STORAGE_FAULTS } from "./storage.ts";

/** The slowest come first, so that rounds that run side by side end together. */
export const FAULTS: Fault[] = [
  ...POISON_FAULTS,
  ...PROVIDER_FAULTS,
  ...STORAGE_FAULTS,
  ...PROCESS_FAULTS,
  ...LOAD_FAULTS,
  ...POSTGRES_FAULTS,
  ...REDIS_FAULTS,
  ...FLOOD_FAULTS,
];
