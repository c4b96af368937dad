import { expect, test } from "vitest";
import { read } from "../../fixtures/files.ts";

const NOTE = "We deleted their backups.";

async function ticket(file, options = {}) {
  const content = typeof file === "string" ? file : JSON.stringify(file);
  return (await read(content, { kind: "summary", ...options })).drafts[0];
}
const zendesk = (fields) => ({ id: 1, subject: "Export", requester_id: 1, ...fields });
const withComment = (flags) => ({ id: 1, text: "It fails.", comments: [{ body: NOTE, ...flags }] });

const twoNotes = zendesk({
  description: "It fails.",
  comments: [
    { author_id: 1, public: true, body: "It fails." },
    { author_id: 2, public: false, body: NOTE },
    { author_id: 2, public: true, body: "We are on it." },
    { author_id: 2, public: false, body: "Say nothing." },
  ],
});

test("internal notes are left out, and a warning counts them and names the option", async () => {
  expect(await ticket(twoNotes)).toMatchObject({
    text: "Export\n\nCustomer: It fails.\n\nAgent: We are on it.",
    warnings: [
      { code: "private_notes_omitted", message: expect.stringMatching(/^2 internal.*privateNotes/) },
    ],
  });
});

test("with privateNotes, each note is kept in its place and labelled", async () => {
  const draft = await ticket(twoNotes, { privateNotes: true });
  expect(draft.text.split("\n\n").slice(2)).toEqual([
    `Agent (internal note): ${NOTE}`,
    "Agent: We are on it.",
    "Agent (internal note): Say nothing.",
  ]);
  expect(draft.warnings).toBeUndefined();
});

test.each([
  [
    "Freshdesk",
    { id: 1, description_text: "It fails.", conversations: [{ private: true, body_text: NOTE }] },
  ],
  ["a flag written as text", withComment({ Public: "FALSE" })],
  ["a flag written as a number", withComment({ is_private: 1 })],
  ["an internal flag", withComment({ internal: true })],
  ["a comment of the type note", withComment({ type: "note" })],
  ["Jira's restricted visibility", withComment({ visibility: { type: "role", value: "Administrators" } })],
  ["Jira's jsdPublic", withComment({ jsdPublic: false })],
  ["Jira's property", withComment({ properties: [{ key: "sd.public.comment", value: { internal: true } }] })],
  ["Jira's CSV", `Issue key,Summary,Comment\nP-1,Export,01/May/24 9:00 AM;ops;${NOTE};true`],
  [
    "XML",
    `<tickets><ticket><id>1</id><description>It fails.</description><comments><comment>
     <is-public type="boolean">false</is-public><value>${NOTE}</value></comment></comments></ticket></tickets>`,
  ],
  ["a table with a row for each message", `ticket id,author,body,Is Public\n1,Ops,${NOTE},no`],
  ["a list of comments", { id: 1, body: NOTE, private: true }],
  [
    "a description that repeats it",
    zendesk({ description: NOTE, comments: [{ public: false, body: NOTE }] }),
  ],
  [
    "a description that repeats its HTML",
    zendesk({ description: NOTE, comments: [{ public: false, html_body: `<p>${NOTE}&nbsp;</p>` }] }),
  ],
  ["a ticket without a public comment", zendesk({ description: NOTE, is_public: false })],
])("a note is recognized by %s", async (_name, file) => {
  const draft = await ticket(file);
  expect(JSON.stringify(draft)).not.toContain("backups");
  expect(draft.warnings).toMatchObject([{ message: expect.stringMatching(/^1 internal note was left out/) }]);
  const { text } = await ticket(file, { privateNotes: true });
  expect(text.match(/internal note\)?: We deleted their backups\.$|backups/gi)).toEqual([
    expect.stringMatching(/^internal note/i),
  ]);
});

test.each([
  { public: true },
  { public: null },
  { private: false, type: "note" },
  { visibility: null },
  { visibility: "public" },
  { properties: [{ key: "sd.public.comment", value: { internal: false } }] },
])("a comment with %j is public", async (flags) => {
  const { text, warnings } = await ticket(withComment(flags));
  expect([text, warnings]).toEqual([`It fails.\n\n${NOTE}`, undefined]);
});

test("naming the comments as the text column does not let the notes in", async () => {
  const draft = await ticket(twoNotes, { textColumn: "comments.body" });
  expect(draft.text).toBe("Export\n\nCustomer: It fails.\n\nWe are on it.");
  expect(draft.warnings[0].message).toMatch(/^2 internal notes/);
});

test("a description stays when the first comment is a note with another text", async () => {
  const file = zendesk({ description: "It fails.", comments: [{ public: false, body: NOTE }] });
  expect((await ticket(file)).text).toBe("Export\n\nCustomer: It fails.");
});
