export const outboxFailures: string = /* sql */ `
alter table outbox add column failures integer not null default 0;
`;
