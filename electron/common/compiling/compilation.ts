/** What the compiler made of a user's kernel, read from its log and its PTX. */
import type { Finding } from '../model/run';
import { nvrtcMessages, type Diagnostic, type MessageReader } from './messages';
import { EXPORT_PREFIX, SIGNATURE_NAME } from './compiler-input';
import { LAUNCH_CONSTANTS, type LaunchConstant } from '../model/source/launch-constants';
import type { NoReplay, Replayable } from '../model/replayable';
import { definitionOf, definitionsIn, functionIn, offsetInCode } from '../model/source/syntax';
import { tokensOf } from '../model/source/tokens';
import { sameJson } from '../base/collections';
import type { Unavailability } from '../model/unavailability';
import { entryIn, SET_UP } from './ptx/entry';
import type { Problem } from '../model/problems/problem';
import { DEVICE_CODE_ONLY, needsHostHeaders } from './host-code';
import { signatureOf } from './signature';

export interface Compiled {
  /** The kernel's name in the cubin. */
  entry: string;
  ptx: string;
  /** 0 without NVRTC, which alone knows them. */
  registers: number;
  sharedBytes: number;
  spilledBytes: number;
  launch: Partial<Record<LaunchConstant, number>>;
  /** Whether it calls for the experiment's random numbers, as with pi's `dart`. */
  usesRandomStream: boolean;
  /** It has one more parameter than its problem has arguments. */
  takesScratch?: boolean;
  /** A kernel that takes scratch may have another, called setUp, to run before it. */
  setUpEntry?: string;
}

export interface Compilation {
  architecture: string;
  diagnostics: Diagnostic[];
  /** Absent if there is an error. */
  compiled?: Compiled;
  /** A kernel without an error has one of these two. */
  replayable?: Replayable;
  noReplay?: NoReplay;
  /** Why this build cannot run one of its own kernels on a GPU. */
  noGpuCode?: Unavailability;
}

const MOST_DIAGNOSTICS = 20;

const lineAt = (source: string, offset: number): number =>
  source.slice(0, Math.max(0, offset)).split(/\r\n?|\n/).length;

/** Of the launch constants that were `asked` for, those that the compiler could give no value for. */
export function unusableConstants(
  log: string,
  source: string,
  asked: readonly LaunchConstant[],
  messagesIn: MessageReader = nvrtcMessages,
): { name: LaunchConstant; warning?: Diagnostic }[] {
  const errors = messagesIn(log, source).filter(({ severity }) => severity === 'error');
  const unusable = asked.flatMap((name) => {
    const error = errors.find(({ file }) => file === EXPORT_PREFIX + name);
    return error ? [{ name, isAbsent: error.undeclared === name }] : [];
  });
  const isBroken = errors.some(({ file }) => !file);
  return unusable.map(({ name, isAbsent }) => {
    const local = definitionsIn(source).find(
      (each) => each.name === name && each.local && !each.disabled,
    );
    if (isBroken || (isAbsent && !local)) return { name };
    const why = isAbsent ? 'it stands between braces' : 'it is no constant number';
    const message = `${name} does not set the launch, because ${why}. Write it above the kernel, as in "constexpr int ${name} = 16;"`;
    const line = lineAt(source, local?.from ?? offsetInCode(source, name));
    return { name, warning: { severity: 'warning', message, line } };
  });
}

export interface CompiledSource {
  /** The name that the function must have. */
  kernel: string;
  source: string;
  signature: string;
  /** How many parameters that has. */
  parameterCount: number;
  /** It was read with the headers that host code needs. */
  hasHostHeaders?: boolean;
}

export const compiledSourceOf = (problem: Problem, source: string): CompiledSource => ({
  kernel: problem.kernel?.name ?? '',
  source,
  signature: signatureOf(problem),
  parameterCount: problem.kernel?.parameters.length ?? 0,
});

function diagnosticsIn(
  log: string,
  subject: CompiledSource,
  messagesIn: MessageReader,
): Diagnostic[] {
  const all = messagesIn(log, subject.source);
  const errors = all.filter(({ severity }) => severity === 'error');
  const mismatched = errors.length > 0 && errors.every(({ file }) => file === SIGNATURE_NAME);
  // After an error of the user's own, ours would only be its echo.
  const shown = all
    .filter(({ file }) => file !== SIGNATURE_NAME)
    .map(({ severity, message, file, line, column }) => ({
      severity,
      message: file ? `In ${file.replace(/^.*[\\/]/, '')}: ${message}` : message,
      ...(line && { line }),
      ...(column && { column }),
    }));
  const leading: Diagnostic[] = mismatched ? [mismatch(subject)] : [];
  if (!subject.hasHostHeaders && needsHostHeaders(subject.source, all))
    leading.push({ severity: 'error', message: DEVICE_CODE_ONLY, line: errors[0]?.line ?? 1 });
  return [...leading, ...shown].slice(0, MOST_DIAGNOSTICS);
}

/** Its author will expect the launch that they wrote. */
function mainNotRun({ kernel, source }: CompiledSource, launch: Compiled['launch']): Diagnostic[] {
  const at = definitionOf(source, 'main');
  if (at === undefined || launch.BLOCK_X) return [];
  const message = `main is not run, so its launch does not count. If ${kernel} needs a block or a grid of its own, define BLOCK_X and ITEMS_X above it`;
  return [{ severity: 'warning', message, line: lineAt(source, at) }];
}

function mismatch({ kernel, source, signature }: CompiledSource): Diagnostic {
  const at = functionIn(source, kernel)?.at ?? offsetInCode(source, '__global__');
  const fault =
    tokensOf(source).length === 0
      ? 'The file is empty. It must define'
      : functionIn(source, kernel) && definitionOf(source, kernel) === undefined
        ? 'The kernel has no body in this file. It must define'
        : 'The kernel must be declared as';
  return {
    severity: 'error',
    message: `${fault} ${signature.replace(/\s+/g, ' ')}`,
    line: lineAt(source, at),
  };
}

export function readCompilation(
  { log, ptx }: { log: string; ptx: string },
  subject: CompiledSource,
  messagesIn: MessageReader = nvrtcMessages,
): Omit<Compilation, 'architecture'> {
  const { kernel } = subject;
  const diagnostics = diagnosticsIn(log, subject, messagesIn);
  const found = entryIn(ptx, kernel);
  if (!found) {
    if (diagnostics.some(({ severity }) => severity === 'error')) return { diagnostics };
    return {
      diagnostics: [
        ptx ? mismatch(subject) : { severity: 'error', message: log.trim().slice(0, 500) },
        ...diagnostics,
      ],
    };
  }
  const entry = found.name;
  const takesScratch = found.parameterTypes.length > subject.parameterCount;
  const setUp = takesScratch ? entryIn(ptx, SET_UP) : undefined;
  if (setUp && !sameJson(setUp.parameterTypes, found.parameterTypes)) {
    const message = `${SET_UP} must have the same parameters as ${kernel}`;
    const line = lineAt(subject.source, functionIn(subject.source, SET_UP)?.at ?? 0);
    return { diagnostics: [{ severity: 'error', message, line }, ...diagnostics] };
  }
  const [, report = ''] = log.split(`Compiling entry function '${entry}'`);
  const figure = (unit: string) =>
    Number(
      new RegExp(String.raw`(\d+) ${unit}`).exec(report.split('Compiling entry')[0] ?? '')?.[1] ??
        0,
    );
  // A zero has no initialiser.
  const exported = new RegExp(String.raw`^.*\.u64 ${EXPORT_PREFIX}(\w+)(?: = (-?\d+))?;\n`, 'gm');
  const launch = Object.fromEntries(
    [...ptx.matchAll(exported)].map(([, name = '', value = 0]) => [name, Number(value)]),
  );
  const compiled = {
    entry,
    ptx: ptx.replace(exported, '').replace(/^.* warpscopeValueOf.*\n/gm, ''),
    registers: figure('registers'),
    sharedBytes: figure('bytes smem'),
    spilledBytes: figure('bytes spill stores'),
    launch,
    usesRandomStream: ptx.includes(`${EXPORT_PREFIX}random_stream`),
    ...(takesScratch && { takesScratch, setUpEntry: setUp?.name }),
  };
  const unsound = LAUNCH_CONSTANTS.find(
    (name) =>
      !((launch[name] ?? 1) >= Number(name !== 'SHARED_BYTES') && (launch[name] ?? 1) < 2 ** 31),
  );
  if (!unsound) return { diagnostics: [...diagnostics, ...mainNotRun(subject, launch)], compiled };
  return {
    diagnostics: [
      { severity: 'error', message: `${unsound} is ${launch[unsound]}, which no launch can have` },
      ...diagnostics,
    ],
  };
}

export const findingOf = ({ severity, message, line }: Diagnostic): Finding => ({
  code: `compile-${severity}`,
  severity,
  message: `${line ? `Line ${line}: ` : ''}${message}`,
  ...(line && { lines: [line] }),
});
