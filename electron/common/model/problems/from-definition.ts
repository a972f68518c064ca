/** Everything about a problem follows from its problem.json. Errors carry their place in it. */
import { InputError, quoted, within } from '../../base/errors';
import type { Param, Params } from '../../base/params/param';
import { isCellType, isFloat } from './cell-types';
import { paramsOf, withImpliedParams } from './declared-params';
import type { ProblemData, ProblemDefinition } from './definition';
import { Formulas, keyOf, type Formula } from './formulas';
import { bytesIn, layoutOf, parametersOf, shapeOf, type Layout } from './layout';
import { itemsIn, type Domain, type Problem, type Rate, type Work } from './problem';
import { doublings } from '../../base/collections';

export const REFERENCE = 'reference';

function rateOf({ rate = 'bytes', work, result }: ProblemDefinition): Rate {
  if (rate === 'items')
    return { unit: result === 'tally' ? ' samples/s' : ' cells/s', of: 'items' };
  if (rate === 'operations')
    return { unit: `${work?.operation ?? 'FLOP'}/s`, of: 'operations', ceiling: 'arithmetic' };
  return { unit: 'B/s', of: 'bytes', ...(rate === 'bytes' && { ceiling: 'memory' }) };
}

function sizeParamsOf({ params, size }: ProblemDefinition, dimensions: string[]): string[] {
  const whole = Object.entries(params)
    .filter(([, { type }]) => isCellType(type) && !isFloat(type))
    .map(([name]) => keyOf(name));
  if (whole.includes('size')) return ['size'];
  return (
    size?.map((name, index) => {
      if (whole.includes(keyOf(name))) return keyOf(name);
      throw new InputError(`${quoted(name)} is not a parameter that holds an integer.`, [
        'size',
        index,
      ]);
    }) ?? whole.filter((name) => dimensions.includes(name))
  );
}

function sizesOf(
  { sizes, domain }: ProblemDefinition,
  dimensions: (Param | undefined)[],
): number[] {
  const usual =
    domain.length === 1 ? { from: 256, to: 2 ** 24, factor: 4 } : { from: 16, to: 2048 };
  const { from, to, factor = 2 }: NonNullable<typeof sizes> = sizes ?? usual;
  return doublings(from, to, factor).filter((size) =>
    dimensions.every((param) => param?.schema.safeParse(size).success),
  );
}

function domainOf(shape: Formula[], { result }: ProblemDefinition): (params: Params) => Domain {
  return (params) => {
    const [first = 1, second] = shape.map((side) => side(params));
    return second === undefined
      ? { kind: 'list', length: first, of: result === 'tally' ? 'sample' : 'cell' }
      : { kind: 'matrix', rows: first, cols: second };
  };
}

function workOf(
  { work = {} }: ProblemDefinition,
  formulas: Formulas,
  domain: (params: Params) => Domain,
  layout: (params: Params) => Layout,
): (params: Params) => Work {
  const [bytesOf, operationsOf, effortOf] = (['bytes', 'operations', 'effort'] as const).map(
    (part) => (work[part] === undefined ? undefined : formulas.real(work[part], ['work', part])),
  );
  const moved = ({ arrays }: Layout): number =>
    bytesIn([...arrays, ...arrays.filter(({ role }) => role === 'inout')]);
  const atLeastZero = (value: number): number => (value > 0 && value < Infinity ? value : 0);
  return (params) => {
    const bytes = atLeastZero(bytesOf?.(params) ?? moved(layout(params)));
    const operations = atLeastZero(operationsOf?.(params) ?? 0);
    const effort = effortOf?.(params) ?? 16 * itemsIn(domain(params)) + bytes + 2 * operations;
    return { bytes, operations, effort: atLeastZero(effort) };
  };
}

export function problemFrom(data: ProblemData): Problem {
  const definition = withImpliedParams(data);
  const { name, title = name, kernel, work } = definition;
  const formulas = new Formulas(definition);
  const parameters = parametersOf(definition);
  const layout = layoutOf(definition, formulas);
  const shape = shapeOf(formulas, definition.domain, ['domain']);
  const dimensions = [...layout.dimensions, ...shape.flatMap(({ reads }) => reads)];
  const params = paramsOf(definition, dimensions);
  const sizeParams = sizeParamsOf(definition, dimensions);
  const domain = domainOf(shape, definition);
  const optional = (part: 'largestOutput' | 'roundingError'): Formula | undefined =>
    definition[part] === undefined ? undefined : formulas.real(definition[part], [part]);

  const defaults = Object.fromEntries(
    Object.entries(params).map(([key, param]) => [key, param.default]),
  );
  within('domain', () => domain(defaults));
  layout.at(defaults);
  return {
    name,
    title,
    summary: definition.summary ?? title,
    data,
    files: data.files ?? {},
    params,
    sizeParams,
    sizes:
      sizeParams.length > 0
        ? sizesOf(
            definition,
            sizeParams.map((each) => params[each]),
          )
        : [],
    views: definition.views ?? [
      'heatmap',
      'speedup',
      'phases',
      ...(work?.operations ? (['roofline'] as const) : []),
    ],
    firstLayer: definition.firstLayer,
    baseline: definition.baseline ?? REFERENCE,
    operation: work?.operation ?? 'operations',
    rate: rateOf(definition),
    result: definition.result ?? 'cells',
    kernel: kernel === undefined ? undefined : { name: kernel, parameters },
    textbookKernels: definition.kernels ?? [],
    cases: definition.cases ?? [],
    domain,
    work: workOf(definition, formulas, domain, layout.at),
    layout: layout.at,
    largestOutput: optional('largestOutput'),
    roundingError: optional('roundingError'),
  };
}
