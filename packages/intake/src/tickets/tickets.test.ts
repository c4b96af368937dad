import { expect, test } from "vitest";
import { read, texts } from "../../fixtures/files.ts";

const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join("\n");

test.each([
  ["plain", "Ticket ID,Subject,Body,Summary\n007,Late,Where is it?,Old", "007", "Late\n\nWhere is it?"],
  [
    "zendesk",
    lines({
      id: 1,
      subject: "Late",
      description: "Where **is** it?",
      requester: { id: 7, name: "Customer One" },
      comments: [
        { author_id: 8, plain_body: "On its way.", created_at: "2024-01-02T00:00:00Z" },
        {
          author_id: 7,
          body: "Where **is** it?",
          plain_body: "Where is it?",
          created_at: "2024-01-01T00:00:00Z",
        },
      ],
    }),
    "1",
    "Late\n\nCustomer One: Where is it?\n\nAgent: On its way.",
  ],
  [
    "freshdesk",
    lines({
      id: 2,
      subject: "Late",
      description: "<div>Ignored</div>",
      description_text: "Where is it?",
      conversations: [
        { incoming: false, body_text: "On its way." },
        { incoming: true, body: "<p>Thanks</p>" },
      ],
    }),
    "2",
    "Late\n\nCustomer: Where is it?\n\nAgent: On its way.\n\nCustomer: Thanks",
  ],
  [
    "jira",
    'Summary,Issue key,Reporter,Reporter Id,Description,Comment,Comment,Comment\nLate,P-1,Buyer,5b1,Where?,"01/May/24 9:00 AM;ops;Soon; maybe\ntoday",2024-05-02 10:00;5b1;Thanks,',
    "P-1",
    "Late\n\nBuyer: Where?\n\nops: Soon; maybe\ntoday\n\nBuyer: Thanks",
  ],
  [
    "github",
    JSON.stringify([
      {
        id: "I_k",
        number: 3,
        title: "Late",
        body: null,
        comments: [{ author: { login: "dev" }, body: "Use <b>x</b>" }],
      },
    ]),
    "3",
    "Late\n\ndev: Use <b>x</b>",
  ],
])("a %s ticket gives the whole thread, in order, with who said what", async (layout, file, ref, text) => {
  expect(await read(file, { kind: "summary" })).toMatchObject({ layout, drafts: [{ ref, text }] });
});

test("a Zendesk ticket whose comments were left out keeps its description and gets a warning", async () => {
  const file = lines({
    id: 1,
    subject: "S",
    description: "D",
    comments: [{ error: "MaximumCommentsSizeExceeded" }],
  });
  const { drafts } = await read(file, { kind: "summary" });
  expect(drafts).toMatchObject([{ text: "S\n\nCustomer: D", warnings: [{ code: "incomplete_source" }] }]);
});

test("Zendesk's CSV export is refused, naming the JSON export", async () => {
  const file = "Id,Requester,Subject,Status\n1,A,Late,Open";
  await expect(texts(file)).rejects.toMatchObject({
    code: "no_usable_column",
    message: expect.stringMatching(/no bodies.*JSON export/),
  });
  expect(await texts(file, { textColumn: "Subject" })).toEqual([["1", "A: Late"]]);
});

test.each([
  ["<p>One &amp; two</p><style>p{}</style><p>three<br>four</p>", "One & two\n\nthree\nfour"],
  ["if a<b and List<String> c>d", "if a<b and List<String> c>d"],
  ["Why is `<div></div>` empty?", "Why is `<div></div>` empty?"],
  ["e\u0301\0 \ud800\r\nx ", "é \uFFFD\nx"],
  [" \n ", "empty_document"],
  [`${"<div>".repeat(2000)}deep`, "document_too_large"],
])("a body is stored as readable, clean text (%#)", async (text, expected) => {
  expect(await texts(lines({ id: 1, text }))).toEqual([["1", expected]]);
});

test("a record without text is rejected, not dropped", async () => {
  expect(await texts(lines({ id: 1 }, { id: 2, text: "x" }))).toEqual([
    ["1", "empty_document"],
    ["2", "x"],
  ]);
});

test("a table that Excel saved as .txt is a table", async () => {
  expect(await texts("id\ttext\n1\tx", { filename: "export.txt" })).toEqual([["1", "x"]]);
});
