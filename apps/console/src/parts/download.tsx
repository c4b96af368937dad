import { Button } from "@mantine/core";
import type { Client } from "@penstock/client";
import type { ReactNode } from "react";
import { useAction } from "../requests.ts";
import { Problem } from "./loaded.tsx";

interface DownloadProps {
  filename: string;
  read(client: Client): Promise<ReadableStream<Uint8Array>>;
  children: ReactNode;
}

/** A plain link could not carry the key, which never goes in a URL. */
export function Download({ filename, read, children }: DownloadProps): ReactNode {
  const download = useAction(async (client) => {
    const href = URL.createObjectURL(await new Response(await read(client)).blob());
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  return (
    <>
      <Button variant="default" loading={download.isPending} onClick={() => download.mutate()}>
        {children}
      </Button>
      <Problem error={download.error} />
    </>
  );
}
