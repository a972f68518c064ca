import fc from 'fast-check';
import { expect, it } from 'vitest';
import { viewportOf, visibleRegion, WHOLE, zoomed } from './viewport';

const side = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 50_000 }));
const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const size = { width: 900, height: 400 };

it('keeps the cell under the pointer there, whatever the shape of the matrix', () => {
  fc.assert(
    fc.property(side, side, share, share, (rows, cols, across, down) => {
      const seenBy = (camera) => viewportOf({ rows, cols }, size, camera);
      const pixelIn = ({ x, y }) => [
        x.origin + across * x.cell * x.cells,
        y.origin + down * y.cell * y.cells,
      ];
      const pointer = pixelIn(seenBy(WHOLE));
      let camera = WHOLE;
      for (const factor of [1.1, 1.4, 2, 2, 64, 0.5]) {
        camera = zoomed(seenBy(camera), camera, factor, pointer);
        expect(pixelIn(seenBy(camera))).toEqual(pointer.map((at) => expect.closeTo(at, 3)));
      }
      camera = zoomed(seenBy(camera), camera, 0, [0, 0]);
      expect(visibleRegion(seenBy(camera))).toEqual({ row: 0, col: 0, rows, cols });
    }),
  );
});
