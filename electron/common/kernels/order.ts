/** What the compiler is given: the user's source, with a little before and after it. */
import type { Params } from '../params/param';
import type { SourceFile } from '../protocol/engine';
import { definitionsIn } from './source';

export interface CompileOrder {
  name: string;
  source: string;
  headers: Record<string, string>;
  options: string[];
}

export const SOURCE_NAME = 'kernel.cu';
/** What messages call the lines that check the kernel's parameters. */
export const SIGNATURE_NAME = 'signature';

/** A source may set its own launch, by expressions that only the compiler can work out. */
export const LAUNCH_CONSTANTS = [
  'BLOCK_X',
  'BLOCK_Y',
  'ITEMS_X',
  'ITEMS_Y',
  'SHARED_BYTES',
] as const;
export const EXPORT_PREFIX = 'warpscope_';

/** NVRTC has all that a kernel needs of these built in, but not the files. */
const BUILT_IN = [
  'cuda.h',
  'cuda_runtime.h',
  'device_launch_parameters.h',
  'stdio.h',
  'stdlib.h',
  'stdint.h',
  'stddef.h',
  'assert.h',
  'math.h',
  'cstdio',
  'cstdlib',
  'cstdint',
  'cstddef',
  'cassert',
  'cmath',
];
const INTEGERS = Object.entries({ 8: 'char', 16: 'short', 32: 'int', 64: 'long long' })
  .map(
    ([bits, type]) =>
      `using int${bits}_t = signed ${type}; using uint${bits}_t = unsigned ${type};`,
  )
  .join('\n');

const fileOf = (files: SourceFile[], experiment: string, name: string): string =>
  files.find(({ path }) => path === `experiments/${experiment}/${name}`)?.text ?? '';

export const templateOf = (files: SourceFile[], experiment: string): string =>
  fileOf(files, experiment, 'template.cuh');

export const signatureOf = (files: SourceFile[], experiment: string): string =>
  /__global__ void \w+\([^)]*\)/.exec(templateOf(files, experiment))?.[0] ?? '';

export function orderFor(
  files: SourceFile[],
  experiment: string,
  source: string,
  { type }: Params,
  architecture: string,
): CompileOrder {
  const defined = definitionsIn(source).map(({ name }) => name);
  const parameters = signatureOf(files, experiment).replace(/^[^(]*/, '');
  const epilogue = [
    ...LAUNCH_CONSTANTS.filter((name) => defined.includes(name)).map(
      (name) => `__device__ long long ${EXPORT_PREFIX}${name} = ${name};`,
    ),
    `#line 1 "${SIGNATURE_NAME}"`,
    // The names of the parameters may be the user's macros by now, so their types come from the prelude.
    `static_assert(sizeof(${EXPORT_PREFIX}check(${experiment})) > 0);`,
  ];
  const prelude = [
    INTEGERS,
    fileOf(files, experiment, 'prelude.cuh'),
    `char ${EXPORT_PREFIX}check(void (*)${parameters});`,
  ];
  return {
    name: SOURCE_NAME,
    source: [source, '', '#line 1 "launch"', ...epilogue, ''].join('\n'),
    headers: {
      ...Object.fromEntries(BUILT_IN.map((name) => [name, '\n'])),
      ...Object.fromEntries(
        files
          .filter(({ path }) => path.startsWith('harness/'))
          .map(({ path, text }) => [path, text]),
      ),
      'prelude.h': prelude.join('\n'),
    },
    options: [
      `--gpu-architecture=${architecture}`,
      '--std=c++17',
      '--device-as-default-execution-space',
      '--pre-include=prelude.h',
      '--no-source-include',
      ...(type ? [`-DWS_TYPE_${String(type).toUpperCase()}`] : []),
    ],
  };
}

/** A directive that opens with a comment could be any of them. */
const REACHING =
  /(?:#|%:|\?\?=)[^\w\n/]*(?:include|import|embed|line|\d+[^\w\n/]*["/]|\/\*)|__has_(?:include|embed)/g;
const PLAIN_INCLUDE = /^#[ \t]*include[ \t]*[<"]\w+(?:\/\w+)*(?:\.\w+)?[>"]/;

/**
 * The line of the first directive that could make the compiler read a file of the user's, and
 * quote it in a message. Only the toolkit's headers, by their plain names, may be included.
 */
export function lineThatReachesOut(source: string): number | undefined {
  const joined = source.replace(/(?:\\|\?\?\/)[^\S\r\n]*(?:\r\n?|\n)/g, '');
  const found = [...joined.matchAll(REACHING)].find(
    ({ index }) => !PLAIN_INCLUDE.test(joined.slice(index, index + 200)),
  );
  return found && joined.slice(0, found.index).split('\n').length;
}
