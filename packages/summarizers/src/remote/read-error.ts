import * as z from "zod";

/** What an error body says, whichever provider wrote it. */
export interface ProviderError {
  /** The provider's sentences, which may quote the prompt. */
  message: string;
  /** Every code, type and status name in the body. */
  codes: string[];
  /** The HTTP status that the body itself names, as OpenRouter's and Gemini's do. */
  status: number | undefined;
}

const text = z.string().catch("");

/** Pydantic's validation errors and Google's details. Their other fields echo the request. */
const Details = z.array(z.object({ type: text, reason: text, msg: text })).catch([]);

const Fields = z.object({
  // Mistral puts its validation errors in place of the message.
  message: z.union([z.string(), z.object({ detail: Details })]).catch(""),
  detail: z.union([z.string(), Details]),
  details: z.union([z.object({ error_code: text }), Details]),
  code: z.union([z.number(), text]),
  type: text,
  status: text,
  metadata: z.object({ error_type: text, raw: text, flagged_input: text }).optional().catch(undefined),
});

/** Nested as OpenAI and Anthropic write it, a bare string, or flat as vLLM and Mistral do. */
const ErrorBody = z.union([
  z.object({ error: Fields }).transform(({ error }) => error),
  z.object({ error: z.string() }).transform(({ error }) => Fields.parse({ message: error })),
  Fields,
  z.unknown().transform(() => Fields.parse({})),
]);

/** Gemini wraps its error in an array. */
function unwrap(body: unknown): unknown {
  return Array.isArray(body) ? body[0] : body;
}

export function readError(body: unknown): ProviderError {
  const { message, detail, details, code, type, status, metadata } = ErrorBody.parse(unwrap(body));
  const parts = [
    typeof message === "string" ? message : message.detail,
    detail,
    Array.isArray(details) ? details : [],
  ].flat();
  const sentences = parts.map((part) => (typeof part === "string" ? part : part.msg));
  const codes = parts.flatMap((part) => (typeof part === "string" ? [] : [part.type, part.reason]));
  if (!Array.isArray(details)) codes.push(details.error_code);
  if (metadata) codes.push(metadata.error_type, metadata.flagged_input && "content_filter");
  return {
    // OpenRouter passes on the words of the provider behind it in `raw`.
    message: [...sentences, metadata?.raw].filter(Boolean).join("\n"),
    codes: [String(code), type, status, ...codes],
    status: /^[45]\d\d$/.test(String(code)) ? Number(code) : undefined,
  };
}

const HasError = z.object({
  error: z.union([
    z.string().min(1),
    z.looseObject({ message: z.string() }),
    z.looseObject({ code: z.number() }),
  ]),
});
const Choices = z.object({ choices: z.array(z.unknown()) });

/** The error inside a reply with a success status. OpenRouter puts it at the top, or in the choice. */
export function findErrorInSuccess(body: unknown): ProviderError | undefined {
  const holder = [unwrap(body), Choices.safeParse(body).data?.choices[0]].find(
    (each) => HasError.safeParse(each).success,
  );
  return holder === undefined ? undefined : readError(holder);
}
