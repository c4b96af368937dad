import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut, MAX_SIDE } from "./layout.ts";

const side = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 60_000 }));
const shapes = fc.record({
  fit: fc.constantFrom("inside", "cover", "contain"),
  aspect: fc.double({ min: 0.1, max: 10, noNaN: true }),
  padding: fc.oneof(fc.constant(0), fc.double({ min: 0, max: 0.4, noNaN: true })),
});

test("no picture is enlarged, vanishes, spills over its canvas or passes a format's limit", () => {
  const pictures = fc.record({ width: side, height: side });
  fc.assert(
    fc.property(pictures, shapes, fc.integer({ min: 1, max: 8192 }), (picture, shape, width) => {
      const { canvas, scaled, visible } = layOut(picture, shape, width);
      expect(canvas.width).toBeLessThanOrEqual(width);
      for (const axis of ["width", "height"]) {
        expect(scaled[axis]).toBeLessThanOrEqual(picture[axis]);
        expect(visible[axis]).toBeGreaterThanOrEqual(1);
        expect(visible[axis]).toBeLessThanOrEqual(Math.min(scaled[axis], canvas[axis]));
        expect(canvas[axis]).toBeLessThanOrEqual(MAX_SIDE);
      }
      if (shape.fit !== "cover") expect(visible).toEqual(scaled);
      if (shape.fit === "cover" && shape.padding === 0) expect(visible).toEqual(canvas);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("every large picture gets exactly the same box under cover and contain", () => {
  const large = fc.integer({ min: 2000, max: 9000 });
  const boxed = shapes.filter(({ fit }) => fit !== "inside");
  fc.assert(
    fc.property(large, large, boxed, fc.integer({ min: 10, max: 200 }), (width, height, shape, asked) => {
      const { canvas } = layOut({ width, height }, shape, asked);
      expect(canvas).toEqual({ width: asked, height: Math.round(asked / shape.aspect) });
    }),
    { seed: 1, numRuns: 1000, examples: [[2047, 3001, { fit: "cover", aspect: 2, padding: 0 }, 101]] },
  );
});
