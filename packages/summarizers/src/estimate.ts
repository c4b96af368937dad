/** Weights are whole hundredths of a token, so that those of a text's parts add up exactly. */
export const WEIGHT_PER_TOKEN = 100;

const ASCII_WEIGHTS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z]/.test(character)) return 23;
  if (/[A-Z]/.test(character)) return 55;
  if (/\d/.test(character)) return 65;
  return character === " " ? 12 : 65;
});

/** Tokenizers fold indentation and ruled lines into a few tokens. */
const REPEAT_WEIGHT = 8;

/** What the UTF-16 unit at `index` typically costs. */
export function weightAt(text: string, index: number): number {
  const code = text.charCodeAt(index);
  if (code < 0x80) {
    const repeats = (code < 0x30 || code === 0x3d || code === 0x5f) && code === text.charCodeAt(index - 1);
    return repeats ? REPEAT_WEIGHT : (ASCII_WEIGHTS[code] ?? 0);
  }
  // Greek, Cyrillic, Hebrew, Arabic
  if (code >= 0x370 && code < 0x900) return 42;
  // The scripts of India and South-East Asia
  if (code >= 0x900 && code < 0x1100) return 60;
  return 95;
}

export function weigh(text: string): number {
  let weight = 0;
  for (let index = 0; index < text.length; index++) weight += weightAt(text, index);
  return weight;
}

/** The tokens that a typical tokenizer makes of this text. Not a bound. */
export function estimateTokens(text: string): number {
  return Math.ceil(weigh(text) / WEIGHT_PER_TOKEN);
}
