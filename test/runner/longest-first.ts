import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The files that take longest, in that order. */
const LONGEST = [
  "test/upgrade/",
  "apps/cli/src/local-stack.test.ts",
  "test/reconciliation/",
  "test/thumbnails/",
  "test/observability/metrics.test.ts",
  "packages/local-stack/src/attach/",
  "test/deployment/",
];

/** Starts long files first and unit tests last, so that no core is idle while one file finishes the run. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

function rank({ moduleId, project }: TestSpecification): number {
  const index = LONGEST.findIndex((path) => moduleId.includes(path));
  return index >= 0 ? index : LONGEST.length + Number(project.name === "unit");
}
