export const deletes: string = /* sql */ `
alter table objects add column deletes_until timestamptz[];
`;
