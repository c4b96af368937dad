import { Button, Code, CopyButton } from "@mantine/core";
import type { Output } from "@penstock/contracts";
import type { ReactNode } from "react";
import { bytes } from "../format.ts";
import { Outside, Panel } from "../parts/layout.tsx";
import { Rows } from "../parts/rows.tsx";

function CopyUrl({ url }: { url: string }): ReactNode {
  return (
    <CopyButton value={url}>
      {({ copied, copy }) => (
        <Button variant="subtle" size="compact-xs" w={76} onClick={copy}>
          {copied ? "Copied" : "Copy URL"}
        </Button>
      )}
    </CopyButton>
  );
}

export function Outputs({ outputs }: { outputs: Output[] }): ReactNode {
  return (
    <Panel title="Outputs">
      <Rows
        rows={outputs}
        columns={[
          {
            title: "Output",
            cell: ({ url, variant, requestedWidth }) => (
              <Outside url={url}>{`${variant} ${requestedWidth}`}</Outside>
            ),
          },
          { title: "Format", cell: ({ format }) => format },
          { title: "Generation", cell: ({ generation }) => <Code>{generation}</Code> },
          { title: "Pixels", right: true, cell: ({ width, height }) => `${width} × ${height}` },
          { title: "Size", right: true, cell: (output) => bytes(output.bytes) },
          // Browsers offer the clipboard only over HTTPS and on localhost.
          isSecureContext && { title: "URL", right: true, cell: ({ url }) => <CopyUrl url={url} /> },
        ]}
      />
    </Panel>
  );
}
