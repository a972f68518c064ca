/** A problem's arrays and its kernel's arguments, at one set of parameters. */
import { sum } from '../../base/collections';
import { InputError, quoted, type Path } from '../../base/errors';
import { list } from '../../base/format';
import type { Pair, Params } from '../../base/params/param';
import { CELL_TYPE_NAMES, CELL_TYPES, isCellType, isFloat, type CellType } from './cell-types';
import type { ArrayDefinition, ProblemDefinition } from './definition';
import { keyOf, type Formula, type Formulas } from './formulas';

export interface ArrayLayout {
  name: string;
  type: CellType;
  role: ArrayDefinition['role'];
  /** Its shape has one side. It is then laid out as one row. */
  isList: boolean;
  rows: number;
  cols: number;
  trailingCells: number;
  /** How an input is drawn. Integers without a range take the top bits of their words. */
  random?: { seed: string; stream: number; range?: Pair; skew: number };
}

/** An array by its name, or a number. A 64-bit seed is decimal text. */
export type KernelArgument = { array: string } | { type: CellType; value: number | string };

export interface Layout {
  arrays: ArrayLayout[];
  arguments: KernelArgument[];
  tolerance: { absolute: number; relative: number };
  /** The 8-byte cells of working memory that a kernel may take as one more parameter. */
  scratchCells: number;
}

export interface KernelParameter {
  name: string;
  /** In C++, such as "const float*". */
  type: string;
}

const MOST_SKEW = 16;

export const cellsIn = ({ rows, cols, trailingCells }: ArrayLayout): number =>
  rows * cols + trailingCells;

export const bytesIn = (arrays: ArrayLayout[]): number =>
  sum(arrays.map((array) => cellsIn(array) * CELL_TYPES[array.type].bytes));

export const inputsIn = ({ arrays }: Layout): ArrayLayout[] =>
  arrays.filter(({ role }) => role === 'in');

export const resultsIn = ({ arrays }: Layout): ArrayLayout[] =>
  arrays.filter(({ role }) => role !== 'in');

export function shapeOf(formulas: Formulas, shape: (string | number)[], path: Path): Formula[] {
  return shape.map((side, index) => formulas.count(side, [...path, index]));
}

function checkedRange(name: string, type: CellType, [low, high]: Pair): Pair {
  const limits = CELL_TYPES[type];
  const isWhole = Number.isInteger(low) && Number.isInteger(high) && high - low < 2 ** 32;
  if (limits.low <= low && low <= high && high <= limits.high && (isFloat(type) || isWhole))
    return [low, high];
  throw new InputError(
    `The cells of ${name} are ${type}, and cannot be drawn from ${low} to ${high}.`,
  );
}

function arrayOf(
  formulas: Formulas,
  array: ArrayDefinition,
  path: Path,
  stream: number,
): { dimensions: string[]; at: (params: Params) => ArrayLayout } {
  const { name, role } = array;
  const shape = shapeOf(formulas, array.shape, [...path, 'shape']);
  const trailing = formulas.count(array.trailingCells ?? 0, [...path, 'trailingCells'], 0);
  const skew = formulas.count(array.skew ?? 1, [...path, 'skew']);
  const ends = array.range?.map((end, index) => formulas.real(end, [...path, 'range', index]));
  const at = (params: Params): ArrayLayout => {
    const type = isCellType(array.type) ? array.type : (params[keyOf(array.type)] as CellType);
    const [cols = 1, rows = 1] = shape.map((side) => side(params)).reverse();
    const layout = {
      name,
      type,
      role,
      isList: shape.length === 1,
      rows,
      cols,
      trailingCells: trailing(params),
    };
    if (!role.startsWith('in')) return layout;
    const range = (ends?.map((end) => end(params)) ?? (isFloat(type) && params.range)) as
      Pair | false;
    const random = {
      seed: String(params.seed),
      stream,
      skew: Math.min(skew(params), MOST_SKEW),
      ...(range && { range: checkedRange(name, type, range) }),
    };
    return { ...layout, random };
  };
  return { dimensions: shape.flatMap(({ reads }) => reads), at };
}

function numberTypeOf({ params }: ProblemDefinition, name: string, path: Path): CellType {
  const typeOf = (each: string): CellType | undefined => {
    const type = (Object.hasOwn(params, each) && params[each]?.type) || '';
    return type === 'seed' ? 'uint64' : isCellType(type) ? type : undefined;
  };
  const type = typeOf(name);
  if (type) return type;
  const numbers = Object.keys(params).filter(typeOf);
  throw new InputError(
    `${quoted(name)} is no parameter that holds a number. ${numbers.length > 0 ? `Use ${list(numbers, 'or')}, or declare` : 'Declare'} it in "params".`,
    path,
  );
}

function parameterOf(
  definition: ProblemDefinition,
  given: string | ArrayDefinition,
  path: Path,
): KernelParameter {
  if (typeof given === 'string') {
    const type = numberTypeOf(definition, given, path);
    return { name: given, type: type === 'uint64' ? 'uint64_t' : CELL_TYPES[type].inCpp };
  }
  const { name, type, role } = given;
  const chosen = definition.params[type];
  const cell = isCellType(type)
    ? CELL_TYPES[type].inCpp
    : chosen?.type === 'cell-type' && chosen.alias;
  if (cell) return { name, type: `${role === 'in' ? 'const ' : ''}${cell}*` };
  throw new InputError(`${quoted(type)} is not a type. Choose ${list(CELL_TYPE_NAMES, 'or')}.`, [
    ...path,
    'type',
  ]);
}

export function parametersOf(definition: ProblemDefinition): KernelParameter[] {
  const parameters = definition.arguments.map((given, index) =>
    parameterOf(definition, given, ['arguments', index]),
  );
  const names = parameters.map(({ name }) => name);
  const repeated = names.findIndex((name, index) => names.indexOf(name) < index);
  if (repeated >= 0)
    throw new InputError(`Two arguments are called ${names[repeated]}.`, ['arguments', repeated]);
  if (definition.arguments.every((each) => typeof each === 'string' || each.role === 'in'))
    throw new InputError('No array is an answer: give one the role out, inout or sum.', [
      'arguments',
    ]);
  return parameters;
}

/** `dimensions` are the parameters that the arrays' shapes depend on. */
export function layoutOf(
  definition: ProblemDefinition,
  formulas: Formulas,
): { dimensions: string[]; at: (params: Params) => Layout } {
  let streams = 0;
  const arrays = definition.arguments.flatMap((given, index) =>
    typeof given === 'string'
      ? []
      : [
          arrayOf(
            formulas,
            given,
            ['arguments', index],
            given.role.startsWith('in') ? ++streams : 0,
          ),
        ],
  );
  const [absolute, relative] = (['absolute', 'relative'] as const).map((kind) => {
    const formula = formulas.real(definition.tolerance?.[kind] ?? 0, ['tolerance', kind]);
    return (params: Params): number => {
      const value = formula(params);
      if (value >= 0 && value < Infinity) return value;
      throw new InputError(`The ${kind} tolerance is ${value}, and should be 0 or more.`, [
        'tolerance',
        kind,
      ]);
    };
  });
  const scratchCells = formulas.count(definition.scratch ?? 0, ['scratch'], 0);
  return {
    dimensions: arrays.flatMap(({ dimensions }) => dimensions),
    at: (params) => ({
      arrays: arrays.map(({ at }) => at(params)),
      arguments: definition.arguments.map((given) =>
        typeof given === 'string'
          ? {
              type: numberTypeOf(definition, given, []),
              value: params[keyOf(given)] as number | string,
            }
          : { array: given.name },
      ),
      tolerance: { absolute: absolute?.(params) ?? 0, relative: relative?.(params) ?? 0 },
      scratchCells: scratchCells(params),
    }),
  };
}
