/** The same Philox4x32-10 as the addon's, for drawing darts and inputs. Nothing is measured with it. */

type Words = [number, number, number, number];

/** The high word of a 32 × 32-bit product, in two halves so that each stays exact in a double. */
export const mulHigh = (a: number, b: number): number =>
  Math.floor(((a >>> 16) * b + Math.floor(((a & 0xffff) * b) / 0x10000)) / 0x10000);

export function philox([x, y, z, w]: Words, [key0, key1]: [number, number]): Words {
  for (let round = 0; round < 10; round++) {
    [x, y, z, w] = [
      (mulHigh(0xcd9e8d57, z) ^ y ^ key0) >>> 0,
      Math.imul(0xcd9e8d57, z) >>> 0,
      (mulHigh(0xd2511f53, x) ^ w ^ key1) >>> 0,
      Math.imul(0xd2511f53, x) >>> 0,
    ];
    [key0, key1] = [(key0 + 0x9e3779b9) >>> 0, (key1 + 0xbb67ae85) >>> 0];
  }
  return [x, y, z, w];
}

/** Word `index` of a stream, as docs/experiments.md defines it. */
export function streamOf(seed: string, stream: number): (index: number) => number {
  const key: [number, number] = [Number(BigInt(seed) & 0xffffffffn), Number(BigInt(seed) >> 32n)];
  return (index) => {
    const group = Math.floor(index / 4);
    return philox([group >>> 0, Math.floor(group / 2 ** 32), stream, 0], key)[index % 4] ?? 0;
  };
}
