import { Kbd, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { type ReactNode, useRef } from "react";
import { createSearchParams, useNavigate, useSearchParams } from "react-router";
import { pathTo, useScope } from "../scope.ts";

export function SearchBox(): ReactNode {
  const { tenant } = useScope();
  const navigate = useNavigate();
  const searched = useSearchParams()[0].get("text") ?? "";
  const input = useRef<HTMLInputElement>(null);
  const select = (): void => {
    input.current?.focus();
    input.current?.select();
  };
  // Many keyboards have the slash on a shifted key.
  useHotkeys([
    ["/", select],
    ["shift+/", select],
  ]);
  return (
    <search>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const text = input.current?.value.trim();
          if (text) navigate(`${pathTo(tenant, "search")}?${createSearchParams({ text })}`);
        }}
      >
        <TextInput
          key={searched}
          ref={input}
          type="search"
          aria-label="Search"
          placeholder="Find a SKU, ticket or id"
          defaultValue={searched}
          rightSection={<Kbd size="xs">/</Kbd>}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
      </form>
    </search>
  );
}
