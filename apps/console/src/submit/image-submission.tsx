import { Button, Group, Progress, Text } from "@mantine/core";
import type { BatchOptions } from "@penstock/contracts";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { bytes, counted, number, sum } from "../format.ts";
import { Panel } from "../parts/layout.tsx";
import { Problem } from "../parts/loaded.tsx";
import { useAction } from "../requests.ts";
import { BatchOptionFields, useOpenBatch } from "./batch-options.tsx";
import { sendImages } from "./send-images.ts";

const IMAGES_SHOWN = 14;

/** Drawn on a canvas, since the content security policy allows no blob: images. */
function LocalPicture({ file }: { file: File }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [unshown, setUnshown] = useState(false);
  useEffect(() => {
    createImageBitmap(file, { resizeWidth: 320, resizeQuality: "medium" }).then(
      (bitmap) => {
        if (!canvas.current) return;
        Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
        canvas.current.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
      },
      () => setUnshown(true),
    );
  }, [file]);
  return unshown ? <div className="picture">No preview</div> : <canvas ref={canvas} className="picture" />;
}

export function ImageSubmission({ files }: { files: File[] }): ReactNode {
  const [options, setOptions] = useState<BatchOptions>({ kind: "thumbnail" });
  const [uploaded, setUploaded] = useState(0);
  const submit = useAction((client) => {
    setUploaded(0);
    return sendImages(client, files, options, () => setUploaded((count) => count + 1));
  }, useOpenBatch());
  const images = counted(files.length, "image");
  return (
    <Panel title={images} aside={<Text c="dimmed">{bytes(sum(files.map(({ size }) => size)))}</Text>}>
      <Group justify="space-between" align="flex-end" mb="md">
        <BatchOptionFields options={options} onChange={setOptions} />
        <Button loading={submit.isPending} onClick={() => submit.mutate()}>
          Submit {images}
        </Button>
      </Group>
      {submit.isPending && <Progress aria-label="Uploaded" mb="md" value={(100 * uploaded) / files.length} />}
      <Problem error={submit.error} />
      <div className="gallery">
        {files.slice(0, IMAGES_SHOWN).map((file) => (
          <div key={file.name}>
            <LocalPicture file={file} />
            <Text mt={4} truncate>
              {file.name}
            </Text>
          </div>
        ))}
      </div>
      {files.length > IMAGES_SHOWN && (
        <Text c="dimmed" mt="sm">
          And {number(files.length - IMAGES_SHOWN)} more.
        </Text>
      )}
    </Panel>
  );
}
