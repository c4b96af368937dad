#!/usr/bin/env node
import { runToExit } from "./exit.ts";
import { createProgram } from "./syntax/program.ts";

await runToExit(() => createProgram().parseAsync());
