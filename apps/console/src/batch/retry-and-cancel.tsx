import { Button, Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { Batch } from "@penstock/contracts";
import type { ReactNode } from "react";
import { counted, number } from "../format.ts";
import { Problem } from "../parts/loaded.tsx";
import { finishedOf } from "../parts/states.tsx";
import { useAction } from "../requests.ts";

type RetriedState = "failed" | "rejected" | "cancelled";

/** Retries all of the batch's items that are in this state. */
export function Retry({ batch, state }: { batch: Batch; state: RetriedState }): ReactNode {
  const retry = useAction((client) => client.batches.retry(batch.id, { states: [state] }));
  // A row that was rejected at intake has nothing to run again.
  const { requested, accepted } = batch.counts;
  const count = batch.counts[state] - (state === "rejected" ? requested - accepted : 0);
  if (count <= 0) return null;
  const variant = state === "failed" ? "filled" : "default";
  return (
    <>
      <Button variant={variant} loading={retry.isPending} onClick={() => retry.mutate()}>
        Retry {counted(count, `${state} item`)}
      </Button>
      <Problem error={retry.error} />
    </>
  );
}

export function Cancel({ batch: { id, counts } }: { batch: Batch }): ReactNode {
  const [asking, { open, close }] = useDisclosure();
  const cancel = useAction((client) => client.batches.cancel(id), close);
  return (
    <>
      <Button variant="default" onClick={open}>
        Cancel
      </Button>
      <Modal opened={asking} onClose={close} title="Cancel this batch?">
        <Text>
          Its unfinished items ({number(counts.requested - finishedOf(counts))}) stop. What has finished
          stays, and cancelled items can be retried.
        </Text>
        <Problem error={cancel.error} />
        <Group justify="flex-end" gap="xs" mt="md">
          <Button variant="default" onClick={close} data-autofocus>
            Keep going
          </Button>
          <Button color="red" loading={cancel.isPending} onClick={() => cancel.mutate()}>
            Cancel the batch
          </Button>
        </Group>
      </Modal>
    </>
  );
}
