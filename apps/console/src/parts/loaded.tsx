import { Alert, Button, Center, Loader } from "@mantine/core";
import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

export function Problem({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <Alert color="red" my="xs" className="wraps">
        {error.message}
      </Alert>
    )
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null };
  children(data: T): ReactNode;
}

/** Shows a query's data, its error or a spinner. If a refresh fails, the last data stays below the error. */
export function Loaded<T>({ query: { data, error }, children }: LoadedProps<T>): ReactNode {
  return (
    <>
      <Problem error={error} />
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <Center py="xl" role="status" aria-label="Loading">
          <Loader size="sm" color="gray" />
        </Center>
      )}
    </>
  );
}

interface ListedProps<T> {
  query: UseInfiniteQueryResult<T[]>;
  empty: ReactNode;
  children(listed: T[]): ReactNode;
}

export function Listed<T>({ query, empty, children }: ListedProps<T>): ReactNode {
  return (
    <>
      <Loaded query={query}>{(listed) => (listed.length > 0 ? children(listed) : empty)}</Loaded>
      {query.hasNextPage && (
        <Center mt="md">
          <Button variant="default" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            Show more
          </Button>
        </Center>
      )}
    </>
  );
}
