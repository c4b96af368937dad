import { superviseInBackground } from "@penstock/local-stack";
import { bundleOf } from "./bundles.ts";

await superviseInBackground(bundleOf);
