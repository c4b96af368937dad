declare module "@11ty/eleventy-img" {
  export default function makeImages(source: Buffer, options: Record<string, unknown>): Promise<unknown>;
}
