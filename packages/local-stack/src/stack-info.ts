import type { ServiceName } from "@penstock/contracts";

export interface StackInfo {
  url: string;
  adminKey: string;
  databaseUrl: string;
  redisUrl: string;
  storageUrl: string;
  services: { name: ServiceName; pid: number; opsUrl: string }[];
  servers: { name: "postgres" | "redis"; pid: number }[];
}
