import { Anchor, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { Fragment, type PropsWithChildren, type ReactNode } from "react";
import { Link } from "react-router";

interface Titled {
  title: string;
  /** On the right of the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Page({ title, details, aside, children }: Titled & { details?: ReactNode }): ReactNode {
  return (
    <Stack>
      <title>{`${title} · Penstock`}</title>
      <Group justify="space-between" align="flex-start">
        <Stack gap={4} flex="1 1 300px" miw={0}>
          <Title order={1} size="h2" c="bright" className="wraps">
            {title}
          </Title>
          {details && (
            <Group gap="4px 14px" c="dimmed" className="wraps">
              {details}
            </Group>
          )}
        </Stack>
        {aside}
      </Group>
      {children}
    </Stack>
  );
}

export function Panel({ title, aside, children }: Titled): ReactNode {
  return (
    <Paper component="section" aria-label={title} withBorder p="md" miw={0}>
      <Group justify="space-between" gap="xs" mb="sm">
        <Title order={2} size="h5" c="bright" className="wraps">
          {title}
        </Title>
        {aside}
      </Group>
      {children}
    </Paper>
  );
}

/** As many columns as fit, each at least `least` pixels wide. */
export function Columns({ least = 440, children }: { least?: number; children: ReactNode }): ReactNode {
  const style: Record<string, string> = { "--least": `${least}px` };
  return (
    <div className="columns" style={style}>
      {children}
    </div>
  );
}

type FigureProps = PropsWithChildren<{ title: string; value: string }>;

export function Figure({ title, value, children }: FigureProps): ReactNode {
  return (
    <Paper component="section" aria-label={title} withBorder p="md" miw={0}>
      <Text c="dimmed">{title}</Text>
      <Text fz={{ base: 20, sm: 26 }} lh={1.4} fw={600} c="bright" className="wraps">
        {value}
      </Text>
      <Text component="div" c="dimmed" lineClamp={3} className="wraps">
        {children}
      </Text>
    </Paper>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <Stack gap={4} py="lg" ta="center" className="wraps">
      <Text fw={500}>{title}</Text>
      <Text c="dimmed">{children}</Text>
    </Stack>
  );
}

/** Facts with no value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

/** A link to another page of the console. */
export function To({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} to={path} className="wraps">
      {children}
    </Anchor>
  );
}

/** A link that leaves the console, in a new tab. */
export function Outside({ url, children }: { url: string; children: ReactNode }): ReactNode {
  return (
    <Anchor href={url} target="_blank" rel="noreferrer">
      {children}
    </Anchor>
  );
}
