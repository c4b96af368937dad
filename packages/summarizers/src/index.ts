export type { Answer, LimitReading, LimitReadings, Provider, Verdict } from "./answer.ts";
