import { Anchor, Container, Text } from "@mantine/core";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, NavLink, Outlet, useLocation, useNavigationType } from "react-router";
import { pathTo, useScope } from "../scope.ts";
import { AccountMenu } from "./account-menu.tsx";
import { Brand } from "./brand.tsx";
import { SearchBox } from "./search-box.tsx";
import { TenantSwitcher } from "./tenant-switcher.tsx";

export function Shell(): ReactNode {
  const { admin, tenant } = useScope();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  const arrival = useNavigationType();
  const shown = useRef(pathname);
  // After a navigation, scroll to the top and move the focus to the content, as loading a page would.
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    if (arrival === "PUSH") scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [pathname, arrival]);

  return (
    <>
      <header className="header">
        <Container size="lg">
          <div className="bar">
            <Anchor component={Link} to="/" underline="never" aria-label="Penstock">
              <Brand compact />
            </Anchor>
            {admin ? <TenantSwitcher /> : <Text c="dimmed">{tenant}</Text>}
            <SearchBox />
            <AccountMenu />
          </div>
          <nav className="tabs">
            <NavLink to={pathTo(tenant)} end>
              Overview
            </NavLink>
            <NavLink to={pathTo(tenant, "batches")}>Batches</NavLink>
            <NavLink to={pathTo(tenant, "usage")}>Usage</NavLink>
            <NavLink to={pathTo(tenant, "submit")}>Submit</NavLink>
            {admin && <NavLink to="/reconciliations">Reconciliation</NavLink>}
          </nav>
        </Container>
      </header>
      <main ref={main} tabIndex={-1}>
        <Container size="lg" py="lg" key={pathname}>
          <Outlet />
        </Container>
      </main>
    </>
  );
}
