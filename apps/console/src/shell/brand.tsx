import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import logo from "../logo.svg";

/** `compact` leaves the name out on a narrow screen. */
export function Brand({ compact }: { compact?: boolean }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <img src={logo} alt="" width={28} height={28} />
      <Text size="lg" fw={600} c="bright" visibleFrom={compact ? "xs" : undefined}>
        Penstock
      </Text>
    </Group>
  );
}
