/** What the compiler is given: the user's source, with a little before and after it. */
import type { Params } from '../base/params/param';
import type { SourceFile } from '../model/source/source-file';
import { offsetInCode } from '../model/source/syntax';
import { LAUNCH_CONSTANTS, type LaunchConstant } from '../model/source/launch-constants';
import type { Problem } from '../model/problems/problem';
import { preludeOf, signatureCheck } from './signature';

export interface CompileOrder {
  name: string;
  source: string;
  headers: Record<string, string>;
  options: string[];
  /** The version of NVRTC to use, such as "12.9", where there may be several. */
  nvrtc?: string;
}

export const SOURCE_NAME = 'kernel.cu';
export const PRELUDE_NAME = 'prelude.h';
/** What messages call the lines that check the kernel's parameters. */
export const SIGNATURE_NAME = 'signature';

export const EXPORT_PREFIX = 'warpscope_';

/** Those that are worth asking the compiler for. */
export const launchConstantsIn = (source: string): LaunchConstant[] =>
  LAUNCH_CONSTANTS.filter((name) => offsetInCode(source, name) >= 0);

/** A kernel has all that it needs of these from the start, but not the files. */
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
/** Defined where the system's own headers take the place of ours. */
export const WITH_HOST_HEADERS = 'WARPSCOPE_WITH_HOST_HEADERS';
const INTEGERS = Object.entries({ 8: 'char', 16: 'short', 32: 'int', 64: 'long long' })
  .map(
    ([bits, type]) =>
      `using int${bits}_t = signed ${type}; using uint${bits}_t = unsigned ${type};`,
  )
  .join('\n');

const LIMITS = Object.entries({
  CHAR_BIT: '8',
  UCHAR_MAX: '255',
  SHRT_MAX: '32767',
  SHRT_MIN: '(-32768)',
  USHRT_MAX: '65535',
  INT_MAX: '2147483647',
  INT_MIN: '(-INT_MAX - 1)',
  UINT_MAX: '4294967295u',
  LLONG_MAX: '9223372036854775807ll',
  LLONG_MIN: '(-LLONG_MAX - 1)',
  ULLONG_MAX: '18446744073709551615ull',
  FLT_MAX: '0x1.fffffep127f',
  FLT_MIN: '0x1p-126f',
  FLT_EPSILON: '0x1p-23f',
  DBL_MAX: '0x1.fffffffffffffp1023',
  DBL_MIN: '0x1p-1022',
  DBL_EPSILON: '0x1p-52',
})
  .map(([name, value]) => `#ifndef ${name}\n#define ${name} ${value}\n#endif\n`)
  .join('');
const WITH_LIMITS = ['limits.h', 'climits', 'float.h', 'cfloat'];
export const STAND_IN_HEADERS = [...BUILT_IN, ...WITH_LIMITS];

export function orderFor(
  files: SourceFile[],
  problem: Problem,
  source: string,
  params: Params,
  architecture: string,
  asked: readonly LaunchConstant[] = [],
): CompileOrder {
  const epilogue = [
    // Each has a file name of its own, which tells whose fault an error is.
    ...asked.flatMap((name) => [
      `#line 1 "${EXPORT_PREFIX}${name}"`,
      `constexpr long long warpscopeValueOf${name} = ${name};`,
      `__device__ long long ${EXPORT_PREFIX}${name} = warpscopeValueOf${name};`,
    ]),
    `#line 1 "${SIGNATURE_NAME}"`,
    // The names of the parameters may be the user's macros by now, so their types come from the prelude.
    `static_assert(sizeof(${EXPORT_PREFIX}check(${problem.kernel?.name})) > 0);`,
  ];
  const prelude = [
    `#ifndef ${WITH_HOST_HEADERS}\n${INTEGERS}\n#endif`,
    preludeOf(problem, params),
    signatureCheck(problem, `${EXPORT_PREFIX}check`),
  ];
  return {
    name: SOURCE_NAME,
    source: [source, '', ...epilogue, ''].join('\n'),
    headers: {
      ...Object.fromEntries(BUILT_IN.map((name) => [name, '\n'])),
      ...Object.fromEntries(WITH_LIMITS.map((name) => [name, LIMITS])),
      ...Object.fromEntries(
        files.filter(({ path }) => path.startsWith('core/')).map(({ path, text }) => [path, text]),
      ),
      [PRELUDE_NAME]: prelude.join('\n'),
    },
    options: [
      `--gpu-architecture=${architecture}`,
      '--std=c++17',
      '--device-as-default-execution-space',
      `--pre-include=${PRELUDE_NAME}`,
      '--no-source-include',
    ],
  };
}
