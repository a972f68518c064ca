/** From the flags of `run` to a request. The flags themselves come from the experiments' parameters. */
import { Option } from 'commander';
import { groupBy, unique } from '#common/base/collections';
import { InputError, quoted } from '#common/base/errors';
import { problemOf, type OnProblem, builtInProblems } from '#common/model/problems/catalogue';
import { readBySchema } from '#common/base/schema';
import { annotationsSchema, type Annotations } from '#common/files/snapshot';
import { CUSTOM } from '#common/model/source/own-kernel';
import { HAZARD_CODES } from '#common/model/hazards';
import { readReal } from '#common/base/params/numbers';
import { readName } from '#common/base/params/param';
import { readRequest } from '#common/model/request';
import {
  DEFAULT_OPTIONS,
  runOptionsSchema,
  type Request,
  type RunOptions,
} from '#common/model/request-schema';
import { splitValues } from '#common/base/params/lists';
import type { Problem } from '#common/model/problems/problem';

export type Flags = Record<string, string | string[] | boolean | undefined>;

const declarations = groupBy(
  builtInProblems.flatMap((problem) =>
    Object.entries(problem.params).map(([name, param]) => ({ name, param, problem })),
  ),
  ({ name }) => name,
);

export const paramOptions = (): Option[] => [
  new Option('--set <name=value>', 'Any parameter, by its name; repeatable').argParser(repeatable),
  new Option('--size <n>', 'All dimensions at once'),
  ...[...declarations].map(([name, uses]) => {
    const meanings = [...groupBy(uses, ({ param }) => param.help)].map(
      ([help, same]) => `${help} (${same.map(({ problem }) => problem.name).join(', ')})`,
    );
    return new Option(`--${name} <${uses[0]?.param.placeholder ?? ''}>`, meanings.join('. '));
  }),
];

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function axisOf(text: string): { name: string; values: string[] } {
  const [, name, values] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || values === undefined) {
    throw new InputError(
      `--sweep: ${quoted(text)} should be a name and its values, such as size=256,512,1024.`,
    );
  }
  return { name, values: namingOption('--sweep', () => splitValues(values)) };
}

/** Runs `read`, and names the option in any error about its value. */
export function namingOption<Value>(option: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${option}: ${error.message}`) : error;
  }
}

/** Names the flag behind an error in a request. */
export function blamingFlag(error: unknown, set: string[] = []): never {
  if (!(error instanceof InputError)) throw error;
  const [part, key] = error.path;
  const flag = {
    params: key === undefined ? '' : `${set.includes(String(key)) ? 'set ' : ''}${key}`,
    variants: 'variant',
    sweep: 'sweep',
    kernel: key === 'sharedBytes' ? 'shared' : 'kernel',
  }[String(part)];
  throw flag ? new InputError(`--${flag}: ${error.message}`) : error;
}

/** What `--set name=value` gives, under the parameters' proper names. */
function assignments(problem: Problem, texts: string[] = []): Record<string, string> {
  const names = unique([...Object.keys(problem.params), 'size']);
  return Object.fromEntries(
    texts.map((text) =>
      namingOption('--set', () => {
        const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
        if (!name)
          throw new InputError(`${quoted(text)} should be a name and its value, such as n=1000.`);
        return [readName(name, names, `a parameter of ${problem.name}`), value];
      }),
    ),
  );
}

/** Flags override a preset, and a flag for something that the preset sweeps ends that sweep. */
export function requestFrom(
  named: OnProblem | undefined,
  flags: Flags,
  preset?: Request,
  source = preset?.kernel?.source,
): Request {
  const on = named ?? preset;
  if (!on) throw new InputError('Name an experiment, or a --preset. "warpscope list" shows them.');
  const problem = problemOf(on);
  if (preset && preset.experiment !== problem.name)
    throw new InputError(`The preset is for ${preset.experiment}, not ${problem.name}.`);

  const set = assignments(problem, flags.set as string[] | undefined);
  const given = {
    ...Object.fromEntries(
      ['size', ...declarations.keys()].flatMap((name) =>
        flags[name] === undefined ? [] : [[name, flags[name]]],
      ),
    ),
    ...set,
  };
  const overridden = (name: string) =>
    name in given ||
    ('size' in given && problem.sizeParams.includes(name)) ||
    ('block' in given && name.startsWith('block'));
  const sizeGiven = problem.sizeParams.some(overridden);
  const inherited = Object.entries(preset?.params ?? {}).filter(([name]) => !overridden(name));
  const { variant, sweep } = flags as { variant?: string[]; sweep?: string[] };
  const variants = variant?.flatMap((names) => names.split(',')) ?? preset?.variants;
  if (flags.shared && source === undefined)
    throw new InputError('--shared is for a --kernel of your own.');
  try {
    return readRequest({
      experiment: problem.name,
      problem: on.problem,
      params: { ...Object.fromEntries(inherited), ...given },
      variants: variants && flags.kernel ? [...variants, CUSTOM] : variants,
      kernel:
        source === undefined
          ? undefined
          : { source, sharedBytes: flags.shared ?? preset?.kernel?.sharedBytes },
      sweep:
        sweep?.map(axisOf) ??
        preset?.sweep?.filter(({ name }) => !overridden(name) && !(name === 'size' && sizeGiven)),
    });
  } catch (error) {
    return blamingFlag(error, Object.keys(set));
  }
}

export function optionsFrom({
  device = DEFAULT_OPTIONS.device,
  budget = DEFAULT_OPTIONS.budgetSeconds,
  allow,
}: {
  device?: string;
  budget?: string | number;
  allow?: string[];
}): RunOptions {
  const { shape } = runOptionsSchema;
  const chosen = shape.device.safeParse(device.toLowerCase()).data;
  if (!chosen)
    throw new InputError(
      `--device: ${quoted(device)} is not a device. Choose auto, cpu, gpu or gpu:N.`,
    );
  let seconds: number | undefined;
  try {
    seconds = shape.budgetSeconds.parse(readReal(budget));
  } catch {
    throw new InputError(
      `--budget: ${quoted(budget)} is not a number of seconds above 0 and up to 86,400 seconds, a day.`,
    );
  }
  const allowed = allow
    ?.flatMap((codes) => codes.split(','))
    .map((code) => namingOption('--allow', () => readName(code, HAZARD_CODES, 'a hazard')));
  return { device: chosen, budgetSeconds: seconds, ...(allowed && { allow: unique(allowed) }) };
}

/** Runs `read` on some flags, and names the one at an error's path. */
export function namingFlagAtFault<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`--${error.path.join()}: ${error.message}`);
  }
}

/** `--title`, `--notes` and `--pinned`: only those that were given. */
export const annotationsFrom = (flags: Annotations): Annotations =>
  namingFlagAtFault(() => readBySchema(annotationsSchema, flags));
