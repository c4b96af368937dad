import { Delivery, DeliveryFilter, PageQuery } from "@penstock/contracts";
import { listDeliveries, resendDelivery } from "@penstock/engine";
import { found } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";

export const webhookRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/deliveries",
    summary: "List webhook deliveries, newest first",
    access: "admin",
    query: PageQuery.extend(DeliveryFilter.shape),
    answer: pageOf(Delivery),
    handle: ({ db }, { query }) => listDeliveries(db, query),
  }),
  route({
    method: "post",
    path: "/v1/deliveries/:id/retry",
    summary: "Send a webhook again, now",
    access: "admin",
    params: ById,
    status: 202,
    answer: Delivery,
    handle: async ({ db }, { params }) => found(await resendDelivery(db, params.id), "delivery"),
  }),
];
