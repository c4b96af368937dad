import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { LONGEST_SUMMARY, summarize } from "./builtin/summarize.ts";
import { createBuiltin } from "./index.ts";
import { estimateTokens } from "./plan.ts";

const builtin = createBuiltin();
afterAll(() => builtin.close());

const call = (text, signal = new AbortController().signal) =>
  builtin.call({ role: "whole", instructions: undefined, text }, signal);

test.each([
  [
    "a ticket gives its problem, the fix and how it ended",
    `Export hangs

customer-1: Hello,
Since Tuesday the CSV download stops at 99% for every report.

Thanks,
Accounts payable

support-1: Hi there, sorry for the trouble! Could you tell me how many rows the report has?

customer-1: About 80,000 rows.

support-1: Thanks for waiting, we found a timeout on large reports and deployed a fix. Let me know if you need more.

customer-1: That worked, thank you!

support-1: Glad to hear it. Have a great day!`,
    "Export hangs. customer-1: Since Tuesday the CSV download stops at 99% for every report. support-1: We found a timeout on large reports and deployed a fix. customer-1: That worked, thank you!",
  ],
  [
    "an email loses its headers, greeting, signature, small print and quotation",
    `From: Billing <billing@example.com>
To: support@example.com
Subject: Re: Invoice 4471

Dear team,

I hope you are well. Our March invoice shows two charges of $49.00 for the
same seat, so Dr. Example cannot approve it.

Kind regards,
Head of Operations | Example Ltd.
+1 555 0100

This email is confidential and intended solely for the use of the addressee.

On Mon, 3 Mar 2025 at 10:00, Support <support@example.com>
wrote:
> Your invoice is attached, and it has not been paid.`,
    "Invoice 4471. Our March invoice shows two charges of $49.00 for the same seat, so Dr. Example cannot approve it.",
  ],
  [
    "a chat that the agent opens starts with the customer",
    `[10:01] Agent: Hello, welcome to the shop! How can I help you today?
[10:02] Visitor: my card got declined but the money left my account
[10:02] Agent: I'm sorry to hear that. Let me check that for you.
[10:05] Agent: That is a pending authorisation. It will be released by your bank within 3 days.
[10:05] Visitor: ok thanks`,
    "Visitor: my card got declined but the money left my account. Agent: That is a pending authorisation. It will be released by your bank within 3 days.",
  ],
  [
    "a bug report loses its template and code",
    "Crash on save\n\nreporter: ### What happened\nThe editor exits whenever I write a file with an empty name.\n\n```\nError: cannot open the file at all\n```\n\nOS: Linux\nRuntime: 20\n\nmaintainer: Fixed in 2.4.1, please upgrade.",
    "Crash on save. reporter: The editor exits whenever I write a file with an empty name. maintainer: Fixed in 2.4.1, please upgrade.",
  ],
  [
    "a forwarded mail is read",
    "Subject: FW: Lamp\n\nFYI\n\n-----Original Message-----\nFrom: Buyer\nSent: Monday\n\nMy lamp arrived with a broken shade.",
    "My lamp arrived with a broken shade.",
  ],
  [
    "an earlier mail below a reply is not",
    "Subject: RE: Lamp\n\nThe new lamp I received is broken as well.\n\n-----Original Message-----\nFrom: Shop\nSent: Monday\n\nWe have shipped a replacement to you.",
    "The new lamp I received is broken as well.",
  ],
  [
    "a Chinese thread gives its problem and answer",
    "顾客：您好，我上周下的订单到现在还没有收到。\n客服：非常抱歉。请提供订单号。\n顾客：12345\n客服：感谢您的等待。包裹在运输途中丢失，我们已经为您重新发货。\n顾客：好的，谢谢！",
    "顾客: 我上周下的订单到现在还没有收到。客服: 包裹在运输途中丢失，我们已经为您重新发货。",
  ],
  [
    "prose gives its thesis",
    "Cities have grown for a century. Traffic has grown with them. In this report we argue that pricing roads by the hour cuts traffic in cities more than building new roads does. The data come from nine countries.",
    "In this report we argue that pricing roads by the hour cuts traffic in cities more than building new roads does.",
  ],
  ["a text that is all courtesy is its own summary", "Thanks!", "Thanks!"],
])("%s", async (_, text, summary) => {
  expect((await call(text)).verdict).toEqual({ is: "summary", text: summary });
  expect((await call(text.replaceAll("\n", "\r\n"))).verdict.text).toBe(summary);
});

test.each([
  ["Hi, order never arrived.", "Order never arrived."],
  ["Hello Mr. Example, the app is blank.", "The app is blank."],
  ["OK button does nothing.", "OK button does nothing."],
  ["Please help, my card is locked.", "My card is locked."],
  ["sorry to bother you i can't log in", "sorry to bother you i can't log in."],
])("the problem in %j is not taken for a courtesy", (text, problem) => {
  expect(summarize(`Customer: ${text}\nAgent: We fixed it.`)).toBe(
    `Customer: ${problem} Agent: We fixed it.`,
  );
});

test("any text with something in it gets a bounded summary that can be stored", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "\n",
      "\n\n",
      "A: ",
      "B: ",
      "> ",
      "```\n",
      "Thanks,",
      ". ",
      "\0",
      "\ud83d",
      "😀".repeat(300),
      "my order is late ".repeat(40),
    ),
    fc.string({ unit: "binary" }),
    fc.lorem({ maxCount: 80 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
    const summary = summarize(`${pieces.join("")}x`);
    expect(summary).toMatch(/^[^\0\p{Cs}]+$/u);
    expect(summary.length).toBeLessThanOrEqual(LONGEST_SUMMARY);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("long texts get the same summaries from the thread, each its own, with estimated usage", async () => {
  const texts = ["parcel", "invoice", "没有标点"].map((word) => `${word} `.repeat(20_000));
  const answers = await Promise.all(texts.map((text) => call(text)));
  expect(answers).toMatchObject(
    texts.map((text) => ({
      billing: "estimated",
      tokens: { inputTokens: estimateTokens(text) },
      verdict: { is: "summary", text: summarize(text) },
    })),
  );
});

test("an aborted long text is an answer, and the next one is not given its summary", async () => {
  const controller = new AbortController();
  const aborted = call("first text. ".repeat(400_000), controller.signal);
  const next = call("second text. ".repeat(5000));
  await new Promise(setImmediate);
  controller.abort();
  expect((await aborted).verdict).toMatchObject({ is: "retry", reason: { code: "worker_stopped" } });
  expect((await next).verdict.text).toBe("second text.");
});
