import { Button, Code, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Empty, Page, Panel } from "../parts/layout.tsx";
import { Listed } from "../parts/loaded.tsx";
import { useList } from "../requests.ts";
import { pathTo } from "../scope.ts";

/** Asks the admin for a tenant, in place of a page that needs one. */
export function ChooseTenant({ title, page }: { title: string; page: string }): ReactNode {
  const tenants = useList(["tenants"], (client) => client.tenants.list());
  const none = (
    <Empty title="There are no tenants">
      Make one with <Code>penstock tenants create ID</Code>.
    </Empty>
  );
  return (
    <Page title={title}>
      <Panel title="For which tenant?">
        <Listed query={tenants} empty={none}>
          {(listed) => (
            <Group gap="xs">
              {listed.map(({ id }) => (
                <Button key={id} component={Link} to={pathTo(id, page)} variant="default" fw={400}>
                  {id}
                </Button>
              ))}
            </Group>
          )}
        </Listed>
      </Panel>
    </Page>
  );
}
