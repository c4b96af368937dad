import { Button, Group, Modal, Text, TextInput } from "@mantine/core";
import type { Call } from "@penstock/contracts";
import { type ReactNode, useState } from "react";
import { counted, dollars, time } from "../format.ts";
import { Panel, To } from "../parts/layout.tsx";
import { Listed, Problem } from "../parts/loaded.tsx";
import { Rows } from "../parts/rows.tsx";
import { useAction, useList } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";

const describeHold = ({ hold }: Call): string => `${counted(hold.tokens, "token")}, ${dollars(hold.costUsd)}`;

function Release({ call, onClose }: { call: Call; onClose(): void }): ReactNode {
  const [reason, setReason] = useState("");
  const release = useAction((client) => client.calls.release(call.id, reason), onClose);
  return (
    <Modal opened onClose={onClose} title="Release this call?">
      <form action={() => release.mutate()}>
        <Text mb="sm">
          Its hold ({describeHold(call)}) goes back to the budget of {call.tenant}.
        </Text>
        <TextInput
          label="Reason"
          description="Kept with the call"
          required
          maxLength={500}
          data-autofocus
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
        <Problem error={release.error} />
        <Group justify="flex-end" mt="md">
          <Button type="submit" loading={release.isPending}>
            Release the hold
          </Button>
        </Group>
      </form>
    </Modal>
  );
}

/** Shows nothing while there are none. */
export function UnknownCalls(): ReactNode {
  const { tenant } = useScope();
  const [releasing, setReleasing] = useState<Call>();
  const query = useList(["unknown calls"], (client) => client.calls.list({ outcome: "unknown", tenant }));
  if (!query.data?.length) return <Problem error={query.error} />;
  return (
    <Panel title="Unknown calls">
      <Text c="dimmed" mb="xs">
        These were sent and never answered, so the provider may have billed them. They count against the
        budget until you release them, and are not charged to the tenant.
      </Text>
      <Listed query={query} empty={null}>
        {(calls) => (
          <Rows
            rows={calls}
            keyOf={({ id }) => id}
            columns={[
              {
                title: "Sent",
                cell: (call) => <To path={pathTo(call.tenant, "items", call.itemId)}>{time(call.at)}</To>,
              },
              !tenant && { title: "Tenant", cell: (call) => call.tenant },
              { title: "Profile", cell: ({ profile, model }) => `${profile} (${model})` },
              { title: "Hold", right: true, cell: describeHold },
              {
                title: "Action",
                right: true,
                cell: (call) => (
                  <Button variant="default" size="compact-sm" onClick={() => setReleasing(call)}>
                    Release
                  </Button>
                ),
              },
            ]}
          />
        )}
      </Listed>
      {releasing && <Release call={releasing} onClose={() => setReleasing(undefined)} />}
    </Panel>
  );
}
