import { expect, test } from "vitest";
import { limits, withFile } from "../../fixtures/files.ts";
import { extractText } from "../extraction.ts";

test("a tenant's document is read next, however many another tenant has waiting", () =>
  withFile("<p>Late.</p>", async (file) => {
    const order: string[] = [];
    const read = (tenant) =>
      extractText({ file, format: "html", limits }, tenant).then(() => order.push(tenant));
    await Promise.all(["busy", "busy", "busy", "busy", "other"].map(read));
    expect(order.indexOf("other")).toBe(1);
  }));
