import { ItemWithHistory, PageQuery } from "@penstock/contracts";
import { findItem, listItemsByRef } from "@penstock/db";
import * as z from "zod";
import { found } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";
import { withHistory } from "../item-history.ts";
import { objectsUrl } from "../item-view.ts";

export const itemRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/items",
    summary: "List a ref's items, newest batch first",
    access: "tenant",
    query: PageQuery.extend({ ref: z.string().min(1), latest: z.stringbool().default(false) }),
    answer: pageOf(ItemWithHistory),
    async handle({ db, config }, { admin, tenant, query, request }) {
      const { data, next } = await listItemsByRef(db, tenant.id, query);
      return { data: await withHistory(db, data, objectsUrl(config, request), { admin }), next };
    },
  }),
  route({
    method: "get",
    path: "/v1/items/:id",
    summary: "Read an item, with its attempts",
    access: "tenant",
    params: ById,
    answer: ItemWithHistory,
    async handle({ db, config }, { admin, tenant, params, request }) {
      const row = found(await findItem(db, tenant.id, params.id), "item");
      const [item] = await withHistory(db, [row], objectsUrl(config, request), { admin });
      return item;
    },
  }),
];
