import { TenantSettings } from "@penstock/contracts";
import { expect, test } from "vitest";
import { changeSettings, readSettings } from "./settings.ts";

const NEWER = { colour: "teal", limits: { parcels: 7 } };
const stored = {
  ...changeSettings({ first: {}, later: null }, { limits: { maxOutstanding: 5 } }),
  later: NEWER,
};

test("settings that a newer release has stored are not shown", () => {
  expect(readSettings(stored)).toEqual(TenantSettings.parse({ limits: { maxOutstanding: 5 } }));
});

test("settings that a newer release has stored survive a change, out of the first release's sight", () => {
  const { first, later } = changeSettings(stored, { limits: { maxOutstanding: 6 } });
  expect(later).toMatchObject(NEWER);
  expect(first.limits.maxOutstanding).toBe(6);
  expect(JSON.stringify(first)).not.toMatch(/colour|parcels/);
});

test("a change to a setting that this release does not know is refused", () => {
  expect(() => changeSettings(stored, { colour: "rust" })).toThrow("colour");
});
