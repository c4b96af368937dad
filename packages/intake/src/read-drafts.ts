import { Draft, DraftLine } from "@penstock/contracts";
import { newDraft, rejected, shortened } from "./checks.ts";
import { jsonLines } from "./formats/json-lines.ts";
import { isRecord } from "./formats/records.ts";
import { pagedInput } from "./paging/pages.ts";
import type { Candidate, Input, Rules } from "./reading.ts";
import { draftFromItem, withKnownFields } from "./requests.ts";

const MAX_INT32 = 2 ** 31 - 1;
const MESSAGE_LENGTH = 1000;

// The fields that a draft has and an item of a JSON request lacks. The rest is checked like such an item.
const DraftFields = Draft.pick({ position: true, row: true, name: true, warnings: true, reason: true });
const DRAFT_FIELD_NAMES = Object.keys(DraftFields.shape);

/** Reads drafts that a client made. They are checked as if they came from any other file. */
export function readDrafts(file: string, rules: Rules): Input {
  return pagedInput(file, rules.limits, async function* (facts) {
    facts.layout = "drafts";
    let row = 0;
    for await (const lines of jsonLines(file, rules.limits)) {
      const candidates: Candidate[] = [];
      for (const value of lines) {
        row++;
        const line = isRecord(value) && "skippedRows" in value ? DraftLine.safeParse(value).data : undefined;
        if (line && "skippedRows" in line) {
          facts.skippedRows = Math.min(facts.skippedRows + line.skippedRows, MAX_INT32);
        } else {
          candidates.push({ draft: checkedDraft(value, row, rules) });
        }
      }
      yield candidates;
    }
  });
}

function checkedDraft(value: unknown, line: number, rules: Rules): Draft {
  const fields = DraftFields.safeParse(value).data;
  if (!fields || !isRecord(value)) {
    return rejected(newDraft("", line), "invalid_row", `Line ${line} is not a draft.`);
  }
  const { position, row, name, warnings, reason } = fields;
  const draft = reason
    ? rejected(
        newDraft(typeof value.ref === "string" ? value.ref : "", row),
        reason.code,
        shortened(reason.message, MESSAGE_LENGTH),
        typeof value.url === "string" ? value.url : undefined,
      )
    : withKnownFields(draftFromItem(value, row, rules), value, rules.kind, DRAFT_FIELD_NAMES);
  draft.position = position;
  if (name) draft.name = shortened(name, MESSAGE_LENGTH);
  if (warnings) {
    draft.warnings = warnings.map(({ code, message }) => ({
      code: shortened(code, code.length),
      message: shortened(message, MESSAGE_LENGTH),
    }));
  }
  return draft;
}
