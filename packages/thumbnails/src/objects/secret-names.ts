import { createHmac } from "node:crypto";
import { uploadKey } from "@penstock/contracts";

// Names in object keys are hashes under the tenant's secret: the same bytes get the same name,
// which nobody can work out from the bytes.

function secretName(secret: Buffer, purpose: string, sha256: string): string {
  return createHmac("sha256", secret).update(`${purpose} ${sha256}`).digest("hex").slice(0, 32);
}

/** `sha256` is that of the source bytes, in hex, which is also an upload's id. */
export function imageName(secret: Buffer, sha256: string): string {
  return secretName(secret, "image", sha256);
}

export function keyOfUpload(tenantId: string, secret: Buffer, uploadId: string): string {
  return uploadKey(tenantId, secretName(secret, "upload", uploadId));
}
