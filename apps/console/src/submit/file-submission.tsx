import { Alert, Button, Checkbox, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { PenstockError } from "@penstock/client";
import type { BatchOptions, Kind, PreviewQuery } from "@penstock/contracts";
import { type ReactNode, useState } from "react";
import { bytes, counted } from "../format.ts";
import { Columns, Panel } from "../parts/layout.tsx";
import { Loaded, Problem } from "../parts/loaded.tsx";
import { useAction, useRead } from "../requests.ts";
import { BatchOptionFields, useOpenBatch } from "./batch-options.tsx";
import { PreviewRows } from "./preview-rows.tsx";

const KINDS = [
  { value: "thumbnail", label: "Thumbnails" },
  { value: "summary", label: "Summaries" },
];

type TextOption = Exclude<keyof PreviewQuery, "kind" | "privateNotes">;

const READ_FIELDS: { name: TextOption; label: string; hint: string; only?: Kind }[] = [
  { name: "idColumn", label: "Id column", hint: "Automatic" },
  { name: "urlColumn", label: "Image column", hint: "Automatic", only: "thumbnail" },
  { name: "baseUrl", label: "Base of relative URLs", hint: "https://…", only: "thumbnail" },
  { name: "textColumn", label: "Text column", hint: "Automatic", only: "summary" },
];

/** `drop` is when the file was chosen. It keeps an earlier file's preview from being shown under the same name. */
export function FileSubmission({ file, drop }: { file: File; drop: number }): ReactNode {
  const [reading, setReading] = useState<PreviewQuery>({ filename: file.name });
  const [chosen, setChosen] = useState<Partial<BatchOptions>>({});
  const preview = useRead(["preview", drop, reading], (client) => client.preview(file, reading), {
    once: true,
  });
  const kind = reading.kind ?? preview.data?.kind ?? "thumbnail";
  // A preset may have been chosen before the preview showed that the file holds tickets.
  const options = { ...(chosen.kind === kind && chosen), kind };
  const submit = useAction((client) => client.import(file, { ...reading, ...options }), useOpenBatch());
  const unseen = preview.error instanceof PenstockError && preview.error.code === "file_too_large";
  const accepted = preview.data?.counts.accepted;

  return (
    <>
      <Panel title={file.name} aside={<Text c="dimmed">{bytes(file.size)}</Text>}>
        <Columns least={170}>
          <NativeSelect
            label="Make"
            data={KINDS}
            value={kind}
            onChange={(event) => {
              setChosen({});
              setReading({
                filename: file.name,
                idColumn: reading.idColumn,
                kind: event.currentTarget.value as Kind,
              });
            }}
          />
          <BatchOptionFields options={options} onChange={setChosen} />
          {READ_FIELDS.filter(({ only = kind }) => only === kind).map(({ name, label, hint }) => (
            <TextInput
              key={name}
              label={label}
              placeholder={hint}
              onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
              onBlur={(event) => {
                const value = event.currentTarget.value.trim() || undefined;
                if (value !== reading[name]) setReading({ ...reading, kind, [name]: value });
              }}
            />
          ))}
        </Columns>
        {kind === "summary" && (
          <Checkbox
            mt="md"
            label="Include internal notes"
            description="They are labelled, sent to the model, and can appear in the summaries."
            checked={reading.privateNotes ?? false}
            onChange={(event) =>
              setReading({ ...reading, kind, privateNotes: event.currentTarget.checked || undefined })
            }
          />
        )}
        <Problem error={submit.error} />
        <Group justify="flex-end" mt="md">
          <Button disabled={!accepted && !unseen} loading={submit.isPending} onClick={() => submit.mutate()}>
            Submit {accepted ? counted(accepted, kind === "thumbnail" ? "image" : "document") : ""}
          </Button>
        </Group>
      </Panel>
      {unseen ? (
        <Alert color="yellow">
          This file is too large to preview. Choose what to make of it, and submit it unseen.
        </Alert>
      ) : (
        <Loaded query={preview}>{(data) => <PreviewRows preview={data} />}</Loaded>
      )}
    </>
  );
}
