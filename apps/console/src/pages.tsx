import type { ReactNode } from "react";
import { Navigate, Route, Routes, useLocation } from "react-router";
import { BatchPage } from "./batch/batch-page.tsx";
import { BatchesPage } from "./batch/batches-page.tsx";
import { ItemPage } from "./item/item-page.tsx";
import { OverviewPage } from "./overview/overview-page.tsx";
import { ReportPage } from "./reconciliation/report-page.tsx";
import { ReportsPage } from "./reconciliation/reports-page.tsx";
import { pathTo, useScope } from "./scope.ts";
import { SearchPage } from "./search/search-page.tsx";
import { ChooseTenant } from "./shell/choose-tenant.tsx";
import { NotFound } from "./shell/not-found.tsx";
import { Shell } from "./shell/shell.tsx";
import { SubmitPage } from "./submit/submit-page.tsx";
import { TenantsUsagePage } from "./usage/tenants-usage-page.tsx";
import { UsagePage } from "./usage/usage-page.tsx";

export function Pages(): ReactNode {
  const { owner } = useScope();
  const { pathname, search } = useLocation();
  return (
    <Routes>
      <Route path="tenants/:tenant" element={<Shell />}>
        <Route index element={<OverviewPage />} />
        <Route path="batches" element={<BatchesPage />} />
        <Route path="batches/:id" element={<BatchPage />} />
        <Route path="items/:id" element={<ItemPage />} />
        <Route path="search" element={<SearchPage />} />
        <Route path="usage" element={<UsagePage />} />
        <Route path="submit" element={<SubmitPage />} />
        <Route path="*" element={<NotFound />} />
      </Route>
      {owner ? (
        <Route
          path="*"
          element={<Navigate replace to={pathTo(owner) + pathname.replace(/\/$/, "") + search} />}
        />
      ) : (
        <Route element={<Shell />}>
          <Route index element={<OverviewPage />} />
          <Route path="batches" element={<ChooseTenant title="Batches" page="batches" />} />
          <Route path="search" element={<SearchPage />} />
          <Route path="usage" element={<TenantsUsagePage />} />
          <Route path="submit" element={<ChooseTenant title="Submit" page="submit" />} />
          <Route path="reconciliations" element={<ReportsPage />} />
          <Route path="reconciliations/:id" element={<ReportPage />} />
          <Route path="*" element={<NotFound />} />
        </Route>
      )}
    </Routes>
  );
}
