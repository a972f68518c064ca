/** How clang's driver is run for a program. Unlike a kernel alone, it needs the system's headers. */
import type { Program } from '../../model/program';
import { KEEPING_MISTAKES, LENIENT } from '../clang-input';
import { includesIn, languageOf } from './source-text';

/** clang runs in the folder of the program's files, and ours lie beside it. */
export const OUR_FILES = '../warpscope';
export const LIBRARY_SOURCE = `${OUR_FILES}/runtime/library/runtime.cpp`;

/** All that these declare is in cuda_runtime.h. */
export const HEADER_ALIASES = [
  ...'cuda cuda_runtime_api cuda_profiler_api cuda_device_runtime_api'.split(' '),
  ...'device_launch_parameters device_functions device_atomic_functions math_functions'.split(' '),
  ...'vector_types vector_functions driver_types builtin_types host_defines curand'.split(' '),
].map((name) => `${name}.h`);

/** Microsoft's headers include these by the way, so programs that were written there forget to. */
export const OFTEN_FORGOTTEN =
  'algorithm cfloat chrono cstring ctime functional limits memory numeric stdexcept string vector'.split(
    ' ',
  );

const toFrontEnd = (flags: string[]): string[] => flags.flatMap((flag) => ['-Xclang', flag]);

const FOR_CUDA = [
  ...'-x cuda -std=c++17 -nocudainc -nocudalib --cuda-gpu-arch=sm_80'.split(' '),
  // Without these, clang would look for NVIDIA's toolkit, and launch as CUDA 8 did.
  '--cuda-path=/nonexistent',
  ...toFrontEnd(['-target-sdk-version=11.0']),
  ...['-include', 'cuda_runtime.h'],
];

function readingFlags({ includeFolders = [], defines = [] }: Program): string[] {
  return [
    ...['-isystem', `${OUR_FILES}/runtime/include`, '-isystem', `${OUR_FILES}/include`],
    ...includeFolders.map((folder) => `-I./${folder}`),
    ...defines.map((define) => `-D${define}`),
    ...'-S -emit-llvm -o - -fno-discard-value-names -fdebug-compilation-dir=.'.split(' '),
    ...'-fno-caret-diagnostics -fno-diagnostics-fixit-info -ferror-limit=20'.split(' '),
    ...LENIENT,
    ...'-Wno-everything -Wreturn-type -Wuninitialized -Wno-sometimes-uninitialized'.split(' '),
    ...'-Wformat -Wunused-value -Wreturn-stack-address -Wparentheses -Wempty-body'.split(' '),
  ];
}

export const deviceFlags = (program: Program): string[] => [
  ...FOR_CUDA,
  '--cuda-device-only',
  ...readingFlags(program),
  ...toFrontEnd(['-target-feature', '+ptx70', ...KEEPING_MISTAKES]),
  '-O2',
];

/** Unoptimised, as nvcc has it. `numberFile` stands where the device's code would. */
export const hostFlags = (
  program: Program,
  language: 'cuda' | 'c++' | 'c',
  numberFile: string,
): string[] => [
  ...{
    cuda: [
      ...FOR_CUDA,
      '--cuda-host-only',
      ...toFrontEnd(['-fcuda-include-gpubinary', numberFile]),
    ],
    'c++': ['-x', 'c++', '-std=c++17'],
    c: ['-x', 'c'],
  }[language],
  ...readingFlags(program),
  ...'-O0 -gline-tables-only -fPIC -ffp-contract=off -fno-strict-return'.split(' '),
];

export const LIBRARY_FLAGS = '-x c++ -std=c++17 -c -w -fPIC'.split(' ');
export const LINK_FLAGS = '--driver-mode=g++ -w -fPIC -pthread'.split(' ');

const LIBRARIES = ['cublas', 'curand', 'cufft', 'cusparse', 'cusolver'];

/** For the run on a GPU. It links each of NVIDIA's libraries whose header the program includes. */
export function nvccFlags(program: Program, architecture: string): string[] {
  const { files, units, includeFolders = [], defines = [] } = program;
  const included = files.flatMap(({ text }) => includesIn(text).map(({ name }) => name));
  const isAllCuda = files.some(
    ({ name, text }) =>
      units.includes(name) && !name.endsWith('.cu') && languageOf(name, text) === 'cuda',
  );
  return [
    ...[
      `-arch=${architecture}`,
      '-std=c++17',
      '-O2',
      '-w',
      '--expt-relaxed-constexpr',
      '--extended-lambda',
    ],
    // The emulator's headers bring these along, and nvcc's own do not in every version.
    ...['--pre-include', 'assert.h,stdint.h,stdio.h'],
    ...(isAllCuda ? ['-x', 'cu'] : []),
    ...[`${OUR_FILES}/runtime/on_gpu`, ...includeFolders].map((folder) => `-I./${folder}`),
    // nvcc cuts an option's value at each comma.
    ...defines.map((define) => `-D${define.replaceAll(',', '\\,')}`),
    ...units.map((unit) => `./${unit}`),
    ...LIBRARIES.filter((library) =>
      included.some((name) => new RegExp(`^${library}(?!_kernel)`).test(name)),
    ).map((library) => `-l${library}`),
  ];
}
