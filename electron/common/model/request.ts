/** What the user asks for. The CLI, the window and preset files all come through readRequest. */
import { unique } from '../base/collections';
import { InputError, quoted, within } from '../base/errors';
import { experimentNamed } from './problems/catalogue';
import type { Problem } from './problems/problem';
import { readOwnKernel } from './source/own-kernel';
import type { Request } from './request-schema';
import { readFields, readList } from '../base/params/fields';
import type { Params } from '../base/params/param';
import { readSweep, sweepParam } from './sweep';

/** Every parameter, in the experiment's own order. A dimension given by name overrides `size`. */
export function readParams(experiment: Problem, input: unknown): Params {
  const given = readFields(
    input,
    [...Object.keys(experiment.params), 'size'],
    `a parameter of ${experiment.name}`,
  );
  const size =
    given.size === undefined
      ? undefined
      : within('size', () => sweepParam(experiment, 'size').read(given.size));
  return Object.fromEntries(
    Object.entries(experiment.params).map(([name, param]) => {
      if (name in given) return [name, within(name, () => param.read(given[name]))];
      return [
        name,
        size !== undefined && experiment.sizeParams.includes(name) ? size : param.default,
      ];
    }),
  );
}

/** Only the engine knows which variants exist, so this checks no more than the form of a name. */
function readVariant(input: unknown): string {
  const name = typeof input === 'string' ? input.trim().toLowerCase() : '';
  if (/^[a-z\d-]{1,40}$/.test(name)) return name;
  throw new InputError(`${quoted(input)} is not the name of a variant.`);
}

export function readRequest(input: unknown): Request {
  const given = readFields(
    input,
    ['experiment', 'params', 'variants', 'sweep', 'kernel'],
    'part of a request',
  );
  const experiment = within('experiment', () => experimentNamed(given.experiment));
  const request: Request = {
    experiment: experiment.name,
    params: within('params', () => readParams(experiment, given.params ?? {})),
  };
  if (given.variants !== undefined) {
    request.variants = unique(within('variants', () => readList(given.variants, readVariant)));
  }
  const kernel =
    given.kernel === undefined ? undefined : within('kernel', () => readOwnKernel(given.kernel));
  if (kernel && !experiment.params.block)
    throw new InputError(`${experiment.title} runs no kernel.`, ['kernel']);
  const sweep = within('sweep', () => readSweep(experiment, given.sweep ?? [], kernel));
  return { ...request, ...(sweep.length > 0 && { sweep }), ...(kernel && { kernel }) };
}

export const defaultRequest = (experiment: string): Request => readRequest({ experiment });
