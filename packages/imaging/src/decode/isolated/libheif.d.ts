/** The package types only its low-level bindings. */
declare module "libheif-js/libheif-wasm/libheif-bundle.mjs" {
  interface HeifImage {
    get_width(): number;
    get_height(): number;
    is_primary(): boolean;
    /** Fills `target` with upright RGBA pixels, and answers null if it cannot. */
    display(target: { data: Uint8Array }, done: (filled: object | null) => void): void;
  }

  export default function instantiate(): { HeifDecoder: new () => { decode(file: Uint8Array): HeifImage[] } };
}
