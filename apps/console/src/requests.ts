import type { Client, List } from "@penstock/client";
import {
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { clientFor, useScope } from "./scope.ts";

/** How often a page asks again while work is under way, and while it is not. */
export const LIVE_MS = 1000;
export const IDLE_MS = 5000;

const PAGE = 48;

interface ReadOptions<T> {
  everyMs?: (data: T) => number | false;
  enabled?: boolean;
  /** For another tenant than the page's. */
  tenant?: string;
  /** Show the last answer until the one for a new `name` is here. */
  keepsLast?: boolean;
  /** The answer cannot change, and is never asked for again. */
  once?: boolean;
}

/** Reads from the API. `name` is the cache's key, so it must hold all that the answer depends on but the tenant. */
export function useRead<T>(
  name: unknown[],
  read: (client: Client) => Promise<T>,
  { everyMs, enabled, keepsLast, once, ...options }: ReadOptions<T> = {},
): UseQueryResult<T> {
  const { key, tenant } = { ...useScope(), ...options };
  return useQuery<T>({
    queryKey: [tenant, ...name],
    queryFn: () => read(clientFor(key, tenant)),
    refetchInterval: ({ state }) => state.data !== undefined && (everyMs?.(state.data) ?? false),
    placeholderData: (last) => (keepsLast ? last : undefined),
    enabled,
    ...(once && { staleTime: "static", refetchOnWindowFocus: false, refetchOnReconnect: false }),
  });
}

export function useList<T>(
  name: unknown[],
  list: (client: Client) => List<T>,
  { everyMs, ...options }: Pick<ReadOptions<T[]>, "everyMs" | "tenant"> = {},
): UseInfiniteQueryResult<T[]> {
  const { key, tenant } = { ...useScope(), ...options };
  return useInfiniteQuery({
    queryKey: [tenant, ...name],
    queryFn: ({ pageParam }) => list(clientFor(key, tenant)).page({ cursor: pageParam, limit: PAGE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.data),
    refetchInterval: ({ state }) => everyMs?.(state.data?.pages.flatMap((page) => page.data) ?? []) ?? false,
  });
}

export async function everyElement<T>(list: List<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const element of list) all.push(element);
  return all;
}

/** Asks again whenever `version` changes, so that what follows from a batch's counts keeps up with them. */
export function useRefetchOn(
  version: string,
  { refetch, isFetching }: { refetch(): unknown; isFetching: boolean },
): void {
  const seen = useRef(version);
  useEffect(() => {
    // Asking now would cancel the request under way, which may be for the next page.
    if (isFetching || seen.current === version) return;
    seen.current = version;
    refetch();
  }, [version, refetch, isFetching]);
}

/** Sends a change to the API, and then reloads everything that the page shows. */
export function useAction<Result, Input = void>(
  act: (client: Client, input: Input) => Promise<Result>,
  onSuccess?: (result: Result) => void,
): UseMutationResult<Result, Error, Input> {
  const { key, tenant } = useScope();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input) => act(clientFor(key, tenant), input),
    onSuccess(result) {
      onSuccess?.(result);
      return queries.invalidateQueries();
    },
  });
}
