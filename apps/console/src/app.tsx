import { PenstockError } from "@penstock/client";
import { QueryCache, QueryClient, QueryClientProvider, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { HashRouter } from "react-router";
import { setKey, useKey } from "./key.ts";
import { Pages } from "./pages.tsx";
import { clientFor, SessionContext } from "./scope.ts";
import { SignIn } from "./shell/sign-in.tsx";

function SignedIn({ apiKey }: { apiKey: string }): ReactNode {
  const me = useQuery({ queryKey: ["me"], queryFn: clientFor(apiKey).me });
  if (!me.data) return me.error && <SignIn problem={me.error.message} onKey={() => me.refetch()} />;
  return (
    <SessionContext value={{ key: apiKey, owner: me.data.tenant?.id }}>
      <HashRouter>
        <Pages />
      </HashRouter>
    </SessionContext>
  );
}

/** Each key has a cache of its own, so that nothing one key has read is shown under the next. */
function QueryCacheForKey({
  onRefused,
  children,
}: {
  onRefused(why: string): void;
  children: ReactNode;
}): ReactNode {
  const [queries] = useState(() => {
    const onError = (error: Error): void => {
      if (error instanceof PenstockError && error.status === 401) onRefused(error.message);
    };
    // Ask even when the browser is offline, since the server is often on the same machine.
    const always = { networkMode: "always", retry: false } as const;
    return new QueryClient({
      queryCache: new QueryCache({ onError }),
      defaultOptions: { queries: always, mutations: always },
    });
  });
  return <QueryClientProvider client={queries}>{children}</QueryClientProvider>;
}

export function App(): ReactNode {
  const key = useKey();
  const [refusal, setRefusal] = useState<string>();
  if (!key) return <SignIn problem={refusal} onKey={() => setRefusal(undefined)} />;
  const onRefused = (why: string): void => {
    setRefusal(why);
    setKey(null);
  };
  return (
    <QueryCacheForKey key={key} onRefused={onRefused}>
      <SignedIn apiKey={key} />
    </QueryCacheForKey>
  );
}
