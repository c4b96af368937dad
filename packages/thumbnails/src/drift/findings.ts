import {
  FINAL_STATES,
  type Finding,
  type ItemState,
  type Page,
  type PageQuery,
  type Reason,
} from "@penstock/contracts";
import { type Queryable, type Sql, sql, toPage } from "@penstock/postgres";
import {
  IS_UPLOAD,
  LISTS_OUTPUT,
  NAMES_UPLOAD,
  OF_IMAGE,
  TENANT,
  UNRESTORED,
} from "../objects/object-use.ts";
import { IN_REPAIR } from "../repair/repair-rows.ts";

const UPLOAD_LOST: Reason = {
  code: "upload_not_found",
  message: "An upload cannot be rendered again. Upload the file again.",
};

const MESSAGES = {
  missing: "The store did not have it.",
  damaged: "Its size or checksum was not the manifest's.",
};

interface DriftRow {
  key: string;
  state: string;
  tenantId: string;
  isUpload: boolean;
  itemId: string | null;
  ref: string | null;
  itemState: ItemState | null;
  reason: Reason | null;
}

/** Each row with the item that repairs it, or else the newest that uses it. */
function selectDrift(db: Queryable, rows: Sql): Promise<DriftRow[]> {
  return db.query<DriftRow>(sql`
    select o.key, o.state, ${TENANT} as tenant_id, ${IS_UPLOAD} as is_upload,
      i.id as item_id, i.ref, i.state as item_state, i.reason
    from (${rows}) o left join lateral (
      select * from (
        select *, 0 as rank from items i where ${OF_IMAGE} and ${IN_REPAIR}
        union all select *, 1 from items i where ${LISTS_OUTPUT}
        union all select *, 1 from items i where ${IS_UPLOAD} and ${NAMES_UPLOAD}
      ) users order by rank, id desc limit 1
    ) i on true order by o.key`);
}

function fateOf({ state, isUpload, itemState, reason }: DriftRow): Pick<Finding, "outcome" | "reason"> {
  if (state === "committed") return { outcome: "restored", reason: null };
  if (isUpload) return { outcome: "lost", reason: UPLOAD_LOST };
  if (!itemState || itemState === "succeeded") return { outcome: "reported", reason: null };
  return { outcome: FINAL_STATES.some((final) => final === itemState) ? "lost" : "repairing", reason };
}

function toFinding(row: DriftRow, kind: keyof typeof MESSAGES): Finding {
  const { key, tenantId, itemId, ref } = row;
  const { outcome, reason } = fateOf(row);
  return { kind, outcome, key, tenantId, itemId, ref, reason, message: reason?.message ?? MESSAGES[kind] };
}

/** What has become of objects that a run found missing or damaged. One that has been deleted since is left out. */
export async function describeDrift(
  db: Queryable,
  kind: keyof typeof MESSAGES,
  keys: string[],
): Promise<Finding[]> {
  const rows = await selectDrift(
    db,
    sql`select * from objects where key = any(${keys}) and state <> 'deleting'`,
  );
  return rows.map((row) => toFinding(row, kind));
}

/** Every object that is known to be missing or damaged now, by key. */
export async function listUnrestored(db: Queryable, { cursor, limit }: PageQuery): Promise<Page<Finding>> {
  const rows = await selectDrift(
    db,
    sql`select * from objects o where ${UNRESTORED} and key > ${cursor ?? ""} order by key limit ${limit + 1}`,
  );
  const { data, next } = toPage(rows, limit, (row) => row.key);
  return { data: data.map((row) => toFinding(row, row.state === "damaged" ? "damaged" : "missing")), next };
}
