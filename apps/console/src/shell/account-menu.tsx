import { Button, Menu, useMantineColorScheme } from "@mantine/core";
import type { ReactNode } from "react";
import { signOut } from "../key.ts";
import { useScope } from "../scope.ts";

const SCHEMES = [
  ["auto", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function AccountMenu(): ReactNode {
  const { admin } = useScope();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Menu position="bottom-end" width={180}>
      <Menu.Target>
        <Button variant="default" px="sm" fw={400} ml={{ base: "auto", sm: 0 }}>
          {admin ? "Admin" : "Account"}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Appearance</Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item
            key={scheme}
            rightSection={scheme === colorScheme && "✓"}
            onClick={() => setColorScheme(scheme)}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item onClick={signOut}>Sign out</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
