import { Button, Center, Code, Paper, PasswordInput, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { setKey } from "../key.ts";
import { Brand } from "./brand.tsx";

export function SignIn({ problem, onKey }: { problem: string | undefined; onKey(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  return (
    <Center component="main" mih="90dvh" p="md">
      <title>Sign in · Penstock</title>
      <Paper withBorder p="xl" w="100%" maw={420}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setKey(typed);
            onKey();
          }}
        >
          <Stack>
            <Brand />
            <PasswordInput
              label="Key"
              description="A tenant's key, or the admin key"
              required
              withAsterisk={false}
              autoFocus
              pattern="[!-~]+"
              value={typed}
              error={problem}
              onChange={(event) => setTyped(event.currentTarget.value.trim())}
            />
            <Button type="submit">Sign in</Button>
            <Text c="dimmed">
              <Code>penstock up</Code> prints a link that signs you in.
            </Text>
          </Stack>
        </form>
      </Paper>
    </Center>
  );
}
