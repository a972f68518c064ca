/** What clang is given for a replay: the same source and checks as NVRTC, and our own CUDA headers. */
import {
  PRELUDE_NAME,
  STAND_IN_HEADERS,
  WITH_HOST_HEADERS,
  type CompileOrder,
} from './compiler-input';
import { forClang } from './programs/source-text';

export interface SystemHeaders {
  /** They name the host, and where its headers lie. */
  flags: string[];
  /** From the path under which clang looks for each, to where it is. */
  files: Record<string, string>;
}

export interface ClangOrder extends CompileOrder {
  /** The program. */
  clang: string;
  /** With these, the source is read as a whole program's device code. */
  system?: SystemHeaders;
}

/** After an error there is only the log. */
export interface ClangOutput {
  log: string;
  /** As clang read the source, before any optimisation. */
  ir: string;
  ptx: string;
  /** Only where `ptx` uses local memory. */
  optimisedPtx: string;
}

/** With -cc1, no driver adds a configuration file, a toolkit or the folders of CPATH. */
export const PTX_TARGET = [
  '-cc1',
  '-triple',
  'nvptx64-nvidia-cuda',
  '-target-cpu',
  'sm_80',
  '-target-feature',
  '+ptx70',
];

const flagsIn = (lines: string[]): string[] => lines.flatMap((flags) => flags.split(' '));

/** nvcc lets these pass. */
export const LENIENT = flagsIn([
  '-Wno-c++11-narrowing -Wno-register -Wno-cuda-compat -Wno-unused-value',
]);

/** For device code, whether it is a kernel alone or part of a program. */
export const KEEPING_MISTAKES = flagsIn([
  '-debug-info-kind=line-directives-only -fdebug-compilation-dir=.',
  '-O2 -disable-llvm-passes -disable-lifetime-markers -emit-llvm',
  // The user's functions stay calls.
  '-fno-inline -ffp-contract=fast',
  // For ir/vector-copies.ts.
  '-new-struct-path-tbaa',
  // What C++ leaves undefined does what the source says, so that the emulator sees the mistake.
  '-fwrapv -fno-finite-loops -fno-strict-return -fno-delete-null-pointer-checks',
]);

const AS_DEVICE_CODE = flagsIn([
  '-x cuda -fcuda-is-device -std=c++17 -fgnuc-version=4.2.1 -fno-threadsafe-statics',
  '-nostdsysteminc -nobuiltininc',
]);

export const readingWithHost = (systemFlags: string[]): string[] => [
  ...PTX_TARGET,
  ...AS_DEVICE_CODE,
  ...flagsIn([`-fcxx-exceptions -fexceptions -target-sdk-version=11.0 -D${WITH_HOST_HEADERS}`]),
  ...systemFlags,
];

const SOURCE_TO_IR = flagsIn([
  ...KEEPING_MISTAKES,
  '-fno-caret-diagnostics -fno-diagnostics-fixit-info -ferror-limit 40',
  '-Wunused-variable -Wuninitialized -Wno-sometimes-uninitialized',
  ...LENIENT,
]);

const IR_TO_PTX = ['-x', 'ir', '-S', '-w', '-ffp-contract=fast', '-o', '-', '-'];
const toLlvm = (...flags: string[]): string[] => flags.flatMap((flag) => ['-mllvm', flag]);

/** What the two arms of an `if` have in common stays in each, with its line. */
export const FOR_THE_EMULATOR = [
  ...PTX_TARGET,
  '-O2',
  ...toLlvm('-simplifycfg-sink-common=false', '-simplifycfg-hoist-common=false'),
  ...IR_TO_PTX,
];

/** Compilers for GPUs unroll eagerly, which lets them keep an array in registers. */
export const FULLY_OPTIMISED = [
  ...PTX_TARGET,
  '-O3',
  ...toLlvm('-unroll-threshold=4000'),
  ...IR_TO_PTX,
];

/** The code of such a header takes the line of the user's call. */
const withoutLines = (text: string): string =>
  [
    '#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)',
    '#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))',
    text,
    '#pragma clang attribute pop',
    '#pragma clang attribute pop',
    '',
  ].join('\n');

/** `order` is the one for NVRTC. */
export function clangOrderFor(
  order: CompileOrder,
  clang: string,
  system?: SystemHeaders,
): ClangOrder {
  const headers = Object.fromEntries(
    Object.entries(order.headers)
      .filter(([name]) => !system || !STAND_IN_HEADERS.includes(name))
      .map(([name, text]) => [name, withoutLines(text)]),
  );
  // A function that says nothing else is for the device, as with NVRTC. In a program it is the host's.
  headers[PRELUDE_NAME] = [
    '#include <cuda_runtime.h>',
    '#pragma clang force_cuda_host_device begin',
    headers[PRELUDE_NAME],
    system ? '#pragma clang force_cuda_host_device end\n' : '',
  ].join('\n');
  const options = [
    ...(system ? readingWithHost(system.flags) : [...PTX_TARGET, ...AS_DEVICE_CODE]),
    ...SOURCE_TO_IR,
    ...order.options.filter((option) => option.startsWith('-D')),
    ...['-include', PRELUDE_NAME],
  ];
  const source = system ? forClang(order.source) : order.source;
  return { ...order, source, clang, system, headers, options };
}
