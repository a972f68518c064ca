/** PTX's types as bits in a bigint, and operands that bring out mistakes. */

export const widthOf = (type) =>
  type === 'pred' ? 1 : Number(/\d+/.exec(type)[0]) * (type.endsWith('x2') ? 2 : 1);

export const isFloat = (type) => type.includes('f');

const FRACTION_BITS = { f16: 10, bf16: 7, f32: 23, f64: 52 };

export function formatOf(type) {
  const fraction = FRACTION_BITS[type];
  const bias = 2 ** (widthOf(type) - fraction - 2) - 1;
  return { fraction, bias, leastNormal: 2 ** (1 - bias) };
}

export function valueOf(type, bits) {
  const { fraction, bias } = formatOf(type);
  const sign = (bits >> BigInt(widthOf(type) - 1)) & 1n ? -1 : 1;
  const field = Number(bits >> BigInt(fraction)) % (2 * bias + 2);
  const digits = Number(BigInt.asUintN(fraction, bits)) / 2 ** fraction;
  if (field === 2 * bias + 1) return digits === 0 ? sign * Infinity : NaN;
  return sign * (field === 0 ? digits : 1 + digits) * 2 ** (Math.max(field, 1) - bias);
}

/** A seeded source of chance: a 32-bit counter, scrambled. */
export function dice(seed) {
  let counter = Math.imul(seed, 0x2545f491);
  const word = () => {
    let mixed = (counter = (counter + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) >>> 0;
  };
  const below = (count) => word() % count;
  return {
    word,
    below,
    pick: (choices) => choices[below(choices.length)],
    bits: (width) => BigInt.asUintN(width, (BigInt(word()) << 32n) | BigInt(word())),
  };
}

function integerOperands(width) {
  const powers = [7, 8, 11, 15, 16, 24, 31, 32, 53, 63].filter((power) => power < width);
  const near = powers.flatMap((power) => [-1n, 0n, 1n].map((off) => (1n << BigInt(power)) + off));
  const small = [0n, 1n, 2n, 3n, -1n, -2n, -128n, -129n, -32769n];
  return {
    edges: [...small, ...near].map((value) => BigInt.asUintN(width, value)),
    random: ({ bits, below }) => {
      const size = bits(below(2) ? width : 1 + below(width));
      return BigInt.asUintN(width, below(4) ? size : -size);
    },
  };
}

function floatOperands(type) {
  const { fraction, bias } = formatOf(type);
  const top = 2 * bias + 1;
  const of = (field, digits = 0n) => (BigInt(Math.min(field, top)) << BigInt(fraction)) | digits;
  const sign = 1n << BigInt(widthOf(type) - 1);
  const half = 1n << BigInt(fraction - 1);
  const all = 2n * half - 1n;
  const sizes = [
    ...[of(0), of(0, 1n), of(0, all), of(1), of(1, 1n), of(top - 1, all), of(top)],
    ...[of(top, half), of(top, 1n), of(bias - 1), of(bias - 1, all), of(bias), of(bias, 1n)],
    ...[of(bias, half), of(bias + 1, half / 2n), of(bias - fraction - 1), of(bias + 15, all)],
    ...[of(bias + 31), of(bias + 32), of(bias + 63)],
  ];
  return {
    edges: sizes.flatMap((size) => [size, size | sign]),
    random: ({ bits, below, pick }) => {
      const spread = Math.min(pick([3, 30, 70, 160, bias]), bias);
      // Few digits make ties.
      const zeros = BigInt(below(2) ? 0 : below(fraction));
      const size = of(bias - spread + below(2 * spread + 1), (bits(fraction) >> zeros) << zeros);
      return below(2) ? size : size | sign;
    },
  };
}

function pairOperands(type) {
  const { edges, random } = floatOperands(type);
  return {
    edges: edges.map((low, index) => low | (edges[(7 * index + 3) % edges.length] << 16n)),
    random: (chance) => random(chance) | (random(chance) << 16n),
  };
}

const among = (values) => {
  const edges = values.map((value) => BigInt.asUintN(32, BigInt(value)));
  return { edges, random: ({ pick }) => pick(edges) };
};
const upTo = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);

/** Sources of 32 bits whose range the manual limits. */
export const RANGES = {
  lane: among(upTo(32)),
  count: among([...upTo(67), 127, 128, 255]),
  offset: among(upTo(67, -33)),
};

function operandsOf(type) {
  if (type in RANGES) return RANGES[type];
  if (type === 'pred') return among([0, 1]);
  if (type.endsWith('x2')) return pairOperands(type.slice(0, -2));
  // A byte lies in a register of 16 bits, whose upper half must not matter.
  return isFloat(type) ? floatOperands(type) : integerOperands(Math.max(widthOf(type), 16));
}

/** Rows of sources: every pair of edge values for the first two, and then random ones. */
export function operandRows(types, count) {
  const chance = dice(types.length);
  const kinds = types.map(operandsOf);
  const [first, second = [0n]] = kinds.map(({ edges }) => edges);
  return upTo(count).map((row) =>
    kinds.map(({ edges, random }, place) => {
      if (row >= first.length * second.length)
        return chance.below(8) ? random(chance) : chance.pick(edges);
      if (place > 1) return chance.pick(edges);
      return place === 0 ? first[row % first.length] : second[Math.floor(row / first.length)];
    }),
  );
}
