/** What an array's cells or a kernel's number can be, with its size and its name in C++. */
export const CELL_TYPES = {
  int32: { bytes: 4, inCpp: 'int', low: -(2 ** 31), high: 2 ** 31 - 1 },
  uint32: { bytes: 4, inCpp: 'unsigned', low: 0, high: 2 ** 32 - 1 },
  uint8: { bytes: 1, inCpp: 'unsigned char', low: 0, high: 255 },
  // Parameters and ranges pass through a double, which holds no larger integer exactly.
  int64: {
    bytes: 8,
    inCpp: 'int64_t',
    low: Number.MIN_SAFE_INTEGER,
    high: Number.MAX_SAFE_INTEGER,
  },
  uint64: { bytes: 8, inCpp: 'unsigned long long', low: 0, high: Number.MAX_SAFE_INTEGER },
  float32: { bytes: 4, inCpp: 'float', low: -3.4028234663852886e38, high: 3.4028234663852886e38 },
  float64: { bytes: 8, inCpp: 'double', low: -Number.MAX_VALUE, high: Number.MAX_VALUE },
} as const;

export type CellType = keyof typeof CELL_TYPES;

export const CELL_TYPE_NAMES = Object.keys(CELL_TYPES) as [CellType, ...CellType[]];

export const isCellType = (name: string): name is CellType => Object.hasOwn(CELL_TYPES, name);

export const isFloat = (type: string): boolean => type.startsWith('float');
