import { Select } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { everyElement, useRead } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";

/** No tenant has this id. */
const ALL = "*";

/** The pages that every tenant has. From a batch or an item, the switch leads to the overview. */
const SHARED_PAGE = /^(?:\/tenants\/[^/]+)?\/(batches|usage|submit|search)$/;

export function TenantSwitcher(): ReactNode {
  const { tenant } = useScope();
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const tenants = useRead(["all tenants"], (client) => everyElement(client.tenants.list()), {
    enabled: open,
  });
  const ids = new Set([...(tenants.data ?? []).map(({ id }) => id), ...(tenant ? [tenant] : [])]);

  return (
    <Select
      aria-label="Tenant"
      w={190}
      searchable
      limit={100}
      allowDeselect={false}
      nothingFoundMessage={tenants.error?.message ?? (tenants.data ? "No such tenant" : "Loading…")}
      data={[{ value: ALL, label: "All tenants" }, ...[...ids].map((id) => ({ value: id, label: id }))]}
      value={tenant ?? ALL}
      onFocus={(event) => event.currentTarget.select()}
      onDropdownOpen={() => setOpen(true)}
      onDropdownClose={() => setOpen(false)}
      onChange={(value) => {
        const chosen = value && value !== ALL ? value : undefined;
        const page = SHARED_PAGE.exec(pathname)?.[1];
        navigate(page ? pathTo(chosen, page) + search : pathTo(chosen));
      }}
    />
  );
}
