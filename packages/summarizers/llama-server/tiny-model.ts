// Writes a model of about 100 kB in the GGUF format. Its one block is all zeros, so each token depends only on
// the one before it: whatever the prompt, the model spells REPLY and stops.

/** No character may come twice, since each has one successor. */
export const REPLY = "Refund.";

const WIDTH = 32;
const ALIGNMENT = 32;

const END_TOKEN = 2;
const FIRST_BYTE_TOKEN = 3;
const BYTE_TOKENS = Array.from(
  { length: 256 },
  (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
);

/** The tokenizer writes a space as "▁". Without a token for it, a space would take three. */
const TOKENS = ["<unk>", "<s>", "</s>", ...BYTE_TOKENS, "▁"];

/** Unknown, control, control, bytes, normal. */
const TOKEN_TYPES = [2, 3, 3, ...BYTE_TOKENS.map(() => 6), 1];

/** GGUF's numbers for the types of metadata. */
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const FLOAT_TENSOR = 0;

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const float32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const array = (type: number, items: Buffer[]): Buffer =>
  Buffer.concat([uint32(type), uint64(items.length), ...items]);

const METADATA: [key: string, type: number, value: Buffer][] = [
  ["general.architecture", TYPE.string, string("llama")],
  ["llama.context_length", TYPE.uint32, uint32(4096)],
  ["llama.embedding_length", TYPE.uint32, uint32(WIDTH)],
  ["llama.feed_forward_length", TYPE.uint32, uint32(WIDTH)],
  ["llama.block_count", TYPE.uint32, uint32(1)],
  ["llama.attention.head_count", TYPE.uint32, uint32(1)],
  ["llama.attention.layer_norm_rms_epsilon", TYPE.float32, float32(1e-5)],
  ["tokenizer.ggml.model", TYPE.string, string("llama")],
  ["tokenizer.ggml.tokens", TYPE.array, array(TYPE.string, TOKENS.map(string))],
  ["tokenizer.ggml.token_type", TYPE.array, array(TYPE.int32, TOKEN_TYPES.map(uint32))],
];

interface Tensor {
  name: string;
  shape: number[];
  values: Float32Array;
}

function tensors(): Tensor[] {
  const spelled = [...Buffer.from(REPLY)].map((byte) => FIRST_BYTE_TOKEN + byte);
  // The nth character of the reply is embedded in dimension n, and every other token in dimension 0.
  const embeddings = new Float32Array(TOKENS.length * WIDTH);
  for (const token of TOKENS.keys()) embeddings[token * WIDTH + spelled.indexOf(token) + 1] = 1;
  // Each dimension then votes for what follows, so strongly that sampling has no choice.
  const output = new Float32Array(TOKENS.length * WIDTH);
  for (const [dimension, next] of [...spelled, END_TOKEN].entries()) output[next * WIDTH + dimension] = 20;
  return [
    { name: "token_embd", shape: [WIDTH, TOKENS.length], values: embeddings },
    { name: "output", shape: [WIDTH, TOKENS.length], values: output },
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => ({
      name,
      shape: [WIDTH],
      values: new Float32Array(WIDTH).fill(1),
    })),
    ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) => ({
      name: `blk.0.${name}`,
      shape: [WIDTH, WIDTH],
      values: new Float32Array(WIDTH * WIDTH),
    })),
  ];
}

export function tinyModel(): Buffer {
  const all = tensors();
  const parts: Buffer[] = [Buffer.from("GGUF"), uint32(3), uint64(all.length), uint64(METADATA.length)];
  for (const [key, type, value] of METADATA) parts.push(string(key), uint32(type), value);
  let offset = 0;
  for (const { name, shape, values } of all) {
    parts.push(
      string(`${name}.weight`),
      uint32(shape.length),
      ...shape.map(uint64),
      uint32(FLOAT_TENSOR),
      uint64(offset),
    );
    offset += values.byteLength;
  }
  const header = Buffer.concat(parts);
  // Every tensor's size is a multiple of the alignment, so only the header needs padding.
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([header, padding, ...all.map(({ values }) => Buffer.from(values.buffer))]);
}
