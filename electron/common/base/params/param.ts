/** The kinds of parameter. One declaration drives a control, a flag, validation and files. */
import { z } from 'zod';
import { InputError, quoted } from '../errors';
import { count, digits, list } from '../format';
import { plainText, readReal, readWhole, sidesOf } from './numbers';

export type Pair = [number, number];
export type ParamValue = number | string | boolean | Pair;
export type Params = Record<string, ParamValue>;

export interface About {
  label: string;
  help: string;
  /** What it changes: the inputs and the right answer, how a GPU handles them, or the launch. */
  scope: 'data' | 'gpu' | 'launch';
  /** What a number counts, in the plural, for the message about its limits. */
  unit?: string;
}

export interface Param<Value extends ParamValue = ParamValue> extends About {
  default: Value;
  /** Stands for a value in `--help`. */
  placeholder: string;
  /** Every value, if there are few. */
  choices?: readonly Value[];
  /** The form that Warpscope writes. */
  schema: z.ZodType<Value>;
  /** Takes that form, and whatever else a person might type or put in a file. */
  read(input: unknown): Value;
  /** As on a command line. */
  write(value: Value): string;
}

export const FLOAT32_MAX = 3.4028234663852886e38;

function wholeBetween(
  input: unknown,
  low: bigint | number,
  high: bigint | number,
  unit?: string,
): bigint {
  const value = readWhole(input);
  if (value >= low && value <= high) return value;
  const most = unit ? `${count(high)} ${unit}` : count(high);
  throw new InputError(`${quoted(input)} is not between ${count(low)} and ${most}.`);
}

export const integer = (
  about: About,
  initial: number,
  low: number,
  high: number,
): Param<number> => ({
  ...about,
  default: initial,
  placeholder: 'n',
  schema: z.int().min(low).max(high),
  read: (input) => Number(wholeBetween(input, low, high, about.unit)),
  write: String,
});

export const real = (about: About, initial: number, low: number, high: number): Param<number> => ({
  ...about,
  default: initial,
  placeholder: 'x',
  schema: z.number().min(low).max(high),
  read(input) {
    const value = readReal(input);
    if (value >= low && value <= high) return value;
    throw new InputError(`${quoted(input)} is not between ${digits(low)} and ${digits(high)}.`);
  },
  write: String,
});

/** Kept as decimal text, because a double holds only 53 of its bits. */
export const unsigned64 = (about: About, initial: string): Param<string> => ({
  ...about,
  default: initial,
  placeholder: 'n',
  schema: z.string().regex(/^\d{1,20}$/),
  read(input) {
    if (typeof input === 'number' && input > Number.MAX_SAFE_INTEGER) {
      throw new InputError('A number this large loses digits. Put it in quotes.');
    }
    return String(wholeBetween(input, 0, 2n ** 64n - 1n));
  },
  write: String,
});

export function readName<Name extends string>(
  input: unknown,
  names: readonly Name[],
  what: string,
): Name {
  const typed = typeof input === 'string' ? plainText(input).toLowerCase() : undefined;
  const name =
    names.find((known) => known === input) ?? names.find((known) => known.toLowerCase() === typed);
  if (name !== undefined) return name;
  throw new InputError(`${quoted(input)} is not ${what}. Choose ${list(names, 'or')}.`);
}

export const choice = <const Name extends string>(
  about: About,
  choices: readonly [Name, ...Name[]],
): Param<Name> => ({
  ...about,
  default: choices[0],
  placeholder: choices.join('|'),
  choices,
  schema: z.literal(choices),
  read: (input) => readName(input, choices, 'a choice'),
  write: String,
});

export const flag = (about: About, initial: boolean): Param<boolean> => ({
  ...about,
  default: initial,
  placeholder: 'on|off',
  choices: [true, false],
  schema: z.boolean(),
  read(input) {
    const text = typeof input === 'string' ? plainText(input) : JSON.stringify(input);
    if (/^(on|true|yes|1)$/i.test(text)) return true;
    if (/^(off|false|no|0)$/i.test(text)) return false;
    throw new InputError(`${quoted(input)} is neither on nor off.`);
  },
  write: (value) => (value ? 'on' : 'off'),
});

const endsOf = (text: string): string[] =>
  plainText(text)
    .replace(/^[[(](.*)[\])]$/, '$1')
    .split(/ ?(?:[,:;]|\.\.|to) ?| /);

export const interval = (about: About, initial: Pair): Param<Pair> => ({
  ...about,
  default: initial,
  placeholder: 'lo,hi',
  schema: z.tuple([z.number(), z.number()]),
  read(input) {
    if (typeof input === 'string' && /\d,0\d\d(?!\d)/.test(input)) {
      throw new InputError(
        `${quoted(input)} is ambiguous: a comma separates the two ends, so write 1000 and not 1,000.`,
      );
    }
    const ends: unknown = typeof input === 'string' ? endsOf(input) : input;
    if (!Array.isArray(ends) || ends.length !== 2) {
      throw new InputError(`${quoted(input)} is not two numbers. Write it as lo,hi: -0.5,0.5.`);
    }
    const [low, high] = [readReal(ends[0]), readReal(ends[1])];
    if (!(low < high))
      throw new InputError(`The low end, ${low}, must be below the high end, ${high}.`);
    if (Math.max(-low, high, high - low) > FLOAT32_MAX) {
      throw new InputError(`${quoted(input)} is wider than a float32 can hold.`);
    }
    return [low, high];
  },
  write: (value) => value.join(','),
});

/** Illegal launches must get as far as planning, which explains them. */
export const LONGEST_SIDE = 2 ** 40;

export const dimensions = (about: About, initial: Pair): Param<Pair> => ({
  ...about,
  default: initial,
  placeholder: 'X[xY]',
  schema: z.tuple([z.int().positive(), z.int().positive()]),
  read(input) {
    const typed = typeof input === 'string' ? sidesOf(input) : [input];
    const sides: unknown[] = Array.isArray(input) ? input : typed;
    if (sides.length < 1 || sides.length > 2) {
      throw new InputError(`${quoted(input)} needs one side or two, such as 256 or 32x8.`);
    }
    const [x = 1, y = 1] = sides.map((side) =>
      Number(wholeBetween(side, 1, LONGEST_SIDE, about.unit)),
    );
    return [x, y];
  },
  write: ([x, y]) => `${x}x${y}`,
});

export function orAuto(param: Param<Pair>): Param<Pair | 'auto'> {
  return {
    ...param,
    default: 'auto',
    placeholder: `${param.placeholder}|auto`,
    schema: z.union([param.schema, z.literal('auto')]),
    read: (input) =>
      typeof input === 'string' && /^\s*auto\s*$/i.test(input) ? 'auto' : param.read(input),
    write: (value) => (value === 'auto' ? value : param.write(value)),
  };
}
