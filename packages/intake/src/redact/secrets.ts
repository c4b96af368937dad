import type { Masker } from "./masker.ts";

/** Keys that their issuers made recognizable by a prefix. */
const KEY_FORMATS: Record<string, RegExp> = {
  Penstock: /psk_[\w-]{43}/,
  "OpenAI, Anthropic and OpenRouter": /sk-(?:(?:proj|svcacct|admin|ant|or)-[\w-]{32,}|[A-Za-z\d]{32,})/,
  "Groq, xAI and Hugging Face": /(?:gsk_|xai-|hf_)[A-Za-z\d]{32,}/,
  Stripe: /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/,
  "webhook signing": /whsec_[A-Za-z\d+/]{24,}={0,2}/,
  Shopify: /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32,}/,
  WooCommerce: /cs_[a-f\d]{40}\b/,
  GitHub: /gh[pousr]_[A-Za-z\d]{36,}|github_pat_\w{60,}/,
  GitLab: /glpat-[\w-]{20,}/,
  Atlassian: /ATATT3[\w=-]{40,}/,
  Slack: /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{20,}/,
  AWS: /A[KS]IA[A-Z2-7]{16}\b/,
  Google: /AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{30,}/,
  SendGrid: /SG\.[\w-]{22}\.[\w-]{43}/,
  "npm and PyPI": /npm_[A-Za-z\d]{36}\b|pypi-AgE[\w-]{50,}/,
  DigitalOcean: /do[opr]_v1_[a-f\d]{64}/,
  "JSON Web Token": /eyJ(?<!-eyJ)[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,}/,
};
const PREFIXED_KEY = new RegExp(
  `\\b(?:${Object.values(KEY_FORMATS)
    .map(({ source }) => source)
    .join("|")})`,
  "g",
);

/** A key of any other format is recognized by the setting or header that it is given to. */
const NAMED_KEY =
  /((?:(?:api|secret|access|account)[ _-]?(?:key|token)|(?:auth|refresh)[ _-]?token|client[ _-]?secret)(?:["']? {0,3}[:=]| is:?) {0,3}["'`]?|bearer |authorization: basic )([\w+/~-][\w+/.~-]{18,}[\w+/~-]={0,2})/gi;

// A key that was pasted from JSON has \n for its line breaks, and one in a quoted mail has ">" before each line.
const LINE_GAP = String.raw`(?:[\s>]|\\{1,2}[rn]){1,20}`;
const KEY_LINE = String.raw`[A-Za-z\d+/=]{16,}|(?:Proc-Type|DEK-Info): [\w,-]+|(?:Version|Comment): [^\n\\]{0,100}`;
/** The last line is optional, because people paste half a key. */
const PRIVATE_KEY = new RegExp(
  String.raw`(?:-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d{1,3}\b)` +
    `(?:(?:${LINE_GAP})?(?:${KEY_LINE})){1,1000}` +
    String.raw`(?:(?:${LINE_GAP}[A-Za-z\d+/=]{1,15}){0,2}(?:${LINE_GAP})?-{4,5} ?END [A-Z\d ]{0,40}-{4,5})?`,
  "g",
);

/** Masks private keys and API keys. */
export const maskSecrets: Masker = (text, mask) =>
  text
    .replace(PRIVATE_KEY, () => mask("private key"))
    .replace(PREFIXED_KEY, () => mask("API key"))
    .replace(NAMED_KEY, (whole, name, value) => (looksRandom(value) ? name + mask("API key") : whole));

/** Placeholders such as YOUR_API_KEY_GOES_HERE and references such as process.env.S3_KEY are not keys. */
function looksRandom(value: string): boolean {
  return /\d[a-z]|[a-z]\d/i.test(value) && /\d\D*\d/.test(value.slice(0, 200));
}
