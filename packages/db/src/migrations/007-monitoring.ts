export const monitoring: string = /* sql */ ``;
