export const reconciliations: string = /* sql */ ``;
