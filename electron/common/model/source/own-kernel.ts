/** The source of a user's own kernel, as far as it can be read without a compiler. */
import { z } from 'zod';
import { InputError, within } from '../../base/errors';
import { count } from '../../base/format';
import { readFields } from '../../base/params/fields';
import { integer, type Param, type Params } from '../../base/params/param';
import { definitionsIn } from './syntax';

/** The name of the variant whose source is the request's `kernel`. */
export const CUSTOM = 'custom';

/** Whether the user wrote it. It runs as any plain kernel does, but is what they came to hear of. */
export const isOwnRun = ({ variant }: { variant?: string }): boolean => variant === CUSTOM;

export const LONGEST_SOURCE = 100_000;

export const sharedBytesParam = integer(
  {
    label: 'Shared bytes',
    help: 'Dynamic shared memory for each block of your own kernel',
    scope: 'launch',
    unit: 'bytes',
  },
  0,
  0,
  2 ** 30,
);

export const ownKernelSchema = z.object({
  source: z.string().max(LONGEST_SOURCE),
  sharedBytes: sharedBytesParam.schema.optional().describe(sharedBytesParam.help),
});
export type OwnKernel = z.infer<typeof ownKernelSchema>;

export function readOwnKernel(input: unknown): OwnKernel {
  const { source, sharedBytes = 0 } = readFields(
    input,
    ['source', 'sharedBytes'],
    'part of a kernel',
  );
  if (typeof source !== 'string')
    throw new InputError('A kernel needs its source, as text.', ['source']);
  if (source.length > LONGEST_SOURCE)
    throw new InputError(`A kernel may have ${count(LONGEST_SOURCE)} characters at most.`, [
      'source',
    ]);
  return { source, sharedBytes: within('sharedBytes', () => sharedBytesParam.read(sharedBytes)) };
}

/** No parameter starts with a capital, so a sweep's names cannot clash. */
export const CONSTANT_NAME = /^[A-Z][A-Z\d_]{0,39}$/;
export const isConstant = (name: string): boolean => CONSTANT_NAME.test(name);
export const constantParam = (name: string): Param =>
  integer(
    { label: name, help: 'A constant of your kernel', scope: 'launch' },
    1,
    -(2 ** 31),
    2 ** 31 - 1,
  );

/** What can be swept: `#define TILE 16`, or `constexpr int TILE = 16;`. */
export function constantsIn({ source }: OwnKernel = { source: '' }): Record<string, number> {
  const all = definitionsIn(source).filter(({ name }) => isConstant(name));
  // Of two with one name, the later counts.
  const enabledLast = [
    ...all.filter((each) => each.disabled),
    ...all.filter((each) => !each.disabled),
  ];
  return Object.fromEntries(
    enabledLast.map(({ name, from, to }) => [name, Number(source.slice(from, to))]),
  );
}

/** Writes a sweep's values into the source itself, where every line keeps its number. */
export const withConstants = (source: string, params: Params): string =>
  Object.keys(params).some(isConstant)
    ? definitionsIn(source).reduceRight(
        (text, { name, from, to }) =>
          isConstant(name) && name in params
            ? text.slice(0, from) + String(params[name]) + text.slice(to)
            : text,
        source,
      )
    : source;

/** The parameters proper, and the constants that a sweep has put among them. */
export function splitParams(all: Params): [params: Params, constants: Params] {
  const part = (wanted: boolean) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => isConstant(name) === wanted));
  return [part(false), part(true)];
}
