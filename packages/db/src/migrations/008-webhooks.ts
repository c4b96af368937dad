export const webhooks: string = /* sql */ ``;
