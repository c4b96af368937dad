import { superviseInBackground } from "@penstock/local-stack";
import { entryOf } from "./entries.ts";

await superviseInBackground(entryOf);
