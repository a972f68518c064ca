/** From the `params` of a problem.json to its controls, flags and validation. */
import { InputError, quoted, within } from '../../base/errors';
import { choice, flag, integer, real, type About, type Param } from '../../base/params/param';
import { CELL_TYPES, isFloat } from './cell-types';
import type { ParamDefinition, ProblemDefinition } from './definition';
import { keyOf } from './formulas';
import { guard, launchParams, memory, range, seed } from './standard-params';

/** These mean the same in every problem. */
const RESERVED: Record<string, ParamDefinition['type'] | undefined> = {
  seed: 'seed',
  range: 'range',
  block: undefined,
  blockx: undefined,
  blocky: undefined,
  grid: undefined,
  guard: undefined,
};

function paramOf(name: string, given: ParamDefinition, isDimension: boolean): Param {
  if (given.type === 'seed') return seed;
  if (given.type === 'range')
    return {
      ...range,
      default: within('default', () => range.read(given.default ?? range.default)),
    };
  const about: About = {
    label: given.label ?? name,
    help: given.help ?? `The parameter ${name}`,
    scope: given.affects ?? 'data',
  };
  if (given.type === 'flag') return flag(about, given.default);
  if (given.type === 'choice' || given.type === 'cell-type')
    return choice(about, given.choices as [string, ...string[]]);

  const { low, high } = CELL_TYPES[given.type];
  const least = Math.max(low, given.min ?? (isDimension ? Math.min(1, given.default) : low));
  const param = (isFloat(given.type) ? real : integer)(
    { ...about, ...(given.unit && { unit: given.unit }) },
    given.default,
    least,
    Math.min(high, given.max ?? high),
  );
  within('default', () => param.read(given.default));
  return param;
}

/** The harness places the arrays by the parameter `memory`, whoever declares it. */
const PLACEMENTS = ['explicit', 'pinned', 'managed', 'prefetched'];

function checkName(name: string, given: ParamDefinition, taken: string[]): void {
  const [lower, { type }] = [name.toLowerCase(), given];
  const choices = lower === 'memory' && 'choices' in given ? given.choices : [];
  const placements = choices.filter((each) => PLACEMENTS.includes(each));
  if (placements.length > 0 && placements.length < choices.length)
    throw new InputError(
      `Under this name, the choices ${PLACEMENTS.join(', ')} say where the arrays lie. Use only those, or give the parameter another name.`,
    );
  if (taken.includes(lower))
    throw new InputError(`${quoted(name)} differs from another parameter only by its capitals.`);
  if (Object.hasOwn(RESERVED, lower) && (RESERVED[lower] !== type || name !== lower))
    throw new InputError(
      `Warpscope has a parameter called ${lower} of its own. Choose another name.`,
    );
  if ((type === 'seed' || type === 'range') && name !== type)
    throw new InputError(`A parameter of this type must be called ${type}.`);
}

/** What random inputs need is added, unless the problem has given it a place. */
export function withImpliedParams(definition: ProblemDefinition): ProblemDefinition {
  const inputs = definition.arguments.flatMap((each) =>
    typeof each !== 'string' && each.role.startsWith('in') ? [each] : [],
  );
  const params = { ...definition.params };
  if (inputs.length > 0 || definition.arguments.includes('seed')) params.seed ??= { type: 'seed' };
  if (inputs.some((input) => !input.range && !/^u?int\d+$/.test(input.type)))
    params.range ??= { type: 'range' };
  return { ...definition, params };
}

/** `dimensions` are the parameters that shapes depend on. */
export function paramsOf(
  definition: ProblemDefinition,
  dimensions: string[],
): Record<string, Param> {
  const params: Record<string, Param> = {};
  for (const [name, given] of Object.entries(definition.params)) {
    params[keyOf(name)] = within('params', () =>
      within(name, () => {
        checkName(
          name,
          given,
          Object.keys(params).map((each) => each.toLowerCase()),
        );
        return paramOf(name, given, dimensions.includes(keyOf(name)));
      }),
    );
  }
  if (!definition.kernel) return params;
  const isMemoryTaken = Object.keys(params).some((name) => name.toLowerCase() === 'memory');
  // A tally copies nothing but its total.
  if (!isMemoryTaken && definition.result !== 'tally') params.memory = memory;
  const [x = 256, y = 1] = definition.block ?? (definition.domain.length === 2 ? [16, 16] : []);
  return { ...params, ...launchParams([x, y]), ...(definition.guard && { guard }) };
}
