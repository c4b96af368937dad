import { S3ServiceException } from "@aws-sdk/client-s3";
import { StorageError } from "./object-store.ts";

/** Throws a StorageError with codes only: S3's messages quote access keys and account ids, and tenants read ours. */
export function fail(error: unknown): never {
  throw new StorageError(`The S3 store ${explain(error)}.`, { cause: error });
}

function explain(error: unknown): string {
  if (error instanceof S3ServiceException) {
    return `refused the request (${error.$metadata.httpStatusCode} ${error.name})`;
  }
  const { code, name, message } = error as NodeJS.ErrnoException;
  if (name === "AbortError") return "did not answer in time";
  if (name === "CredentialsProviderError") {
    return "has no credentials: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or attach a role";
  }
  if (message.includes("Region is missing")) return "has no region: set AWS_REGION";
  return `cannot be reached (${code ?? name})`;
}
