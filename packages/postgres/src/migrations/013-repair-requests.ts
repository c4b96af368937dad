export const repairRequests: string = /* sql */ `
create table repair_requests (key text collate "C" primary key);
`;
