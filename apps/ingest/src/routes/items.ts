import { ItemWithHistory, maskRef, PageQuery } from "@penstock/contracts";
import { findItem, listItemsByRef, withHistory } from "@penstock/engine";
import * as z from "zod";
import { found } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";
import { objectsUrl } from "../ingest.ts";

export const itemRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/items",
    summary: "List a ref's items, newest batch first",
    access: "tenant",
    query: PageQuery.extend({ ref: z.string().min(1), latest: z.stringbool().default(false) }),
    answer: pageOf(ItemWithHistory),
    async handle(ingest, { admin, tenant, query, request }) {
      const list = (ref: string) => listItemsByRef(ingest, tenant.id, { ...query, ref });
      // An image's ref is recorded without a URL's credentials, and a document's as it was given.
      const masked = maskRef(query.ref);
      const page = await list(masked);
      const { data, next } = page.data.length > 0 || masked === query.ref ? page : await list(query.ref);
      return { data: await withHistory(ingest, data, objectsUrl(ingest, request), { admin }), next };
    },
  }),
  route({
    method: "get",
    path: "/v1/items/:id",
    summary: "Read an item, with its attempts",
    access: "tenant",
    params: ById,
    answer: ItemWithHistory,
    async handle(ingest, { admin, tenant, params, request }) {
      const row = found(await findItem(ingest, tenant.id, params.id), "item");
      const [item] = await withHistory(ingest, [row], objectsUrl(ingest, request), { admin });
      return item;
    },
  }),
];
