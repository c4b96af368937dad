import type { ReactNode } from "react";
import { Empty, Page, To } from "../parts/layout.tsx";

export function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty title="There is no such page">
        <To path="/">Go to the overview</To>
      </Empty>
    </Page>
  );
}
