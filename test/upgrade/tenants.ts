/** Creates a tenant whose webhooks go to the cluster's receiver, and returns a client with a key of its own. */
export async function createTenant({ admin, client, receiver }, id, settings = {}) {
  await admin.tenants.create({ id, webhook: receiver.setting, ...settings });
  const { key } = await admin.keys.create(id);
  return { ...client(key), id, key };
}

/** A document whose text is its own, so that no earlier summary is reused for it. */
export const ticket = (ref) => ({
  ref,
  text: `Ticket ${ref} says that the parcel came a week late. The lid was cracked. Please send another lid.`,
});

/** Submits a batch, and resolves to it once it is finished or blocked. */
export async function submitAndWait(tenant, request, options) {
  return tenant.wait((await tenant.submit(request, options)).id);
}
