import { Alert, Button, FileButton, Paper, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Page } from "../parts/layout.tsx";
import { FileSubmission } from "./file-submission.tsx";
import { ImageSubmission } from "./image-submission.tsx";

/** Browsers give no type to the formats that they cannot show. */
const isImage = ({ type, name }: File): boolean =>
  type.startsWith("image/") || /\.(heic|heif|avif)$/i.test(name);

function Submission({ files, drop }: { files: File[]; drop: number }): ReactNode {
  const [first] = files;
  if (!first) return null;
  if (files.every(isImage)) return <ImageSubmission files={files} />;
  if (files.length === 1) return <FileSubmission file={first} drop={drop} />;
  return (
    <Alert color="yellow">
      Drop one catalogue, export or document, or any number of images. For a folder, or a catalogue together
      with its images, use the command line.
    </Alert>
  );
}

export function SubmitPage(): ReactNode {
  const [chosen, setChosen] = useState({ files: [] as File[], drop: 0 });
  const [over, setOver] = useState(false);
  const choose = (files: File[]): void => {
    if (files.length > 0) setChosen({ files, drop: Date.now() });
  };
  // The whole window accepts drops. If a drop missed the zone, the browser would leave the page to show the file.
  useWindowEvent("dragover", (event) => {
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent("dragleave", () => setOver(false));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    setOver(false);
    choose([...(event.dataTransfer?.files ?? [])]);
  });

  return (
    <Page title="Submit">
      <Paper className="drop" data-over={over} p={chosen.files.length > 0 ? "md" : 56}>
        <Stack align="center" gap="xs" ta="center">
          <Text size="md" fw={500} c="bright">
            Drop a catalogue, a ticket export, a document or images
          </Text>
          <Text c="dimmed">
            CSV, Excel, JSON, XML feeds, PDF, Word and text. You see a preview before anything starts.
          </Text>
          <FileButton key={chosen.drop} multiple onChange={choose}>
            {(props) => (
              <Button {...props} variant="default">
                Choose files
              </Button>
            )}
          </FileButton>
        </Stack>
      </Paper>
      <Submission key={chosen.drop} {...chosen} />
    </Page>
  );
}
