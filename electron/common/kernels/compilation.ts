/** What the compiler made of a user's kernel, read from its log and its PTX. */
import type { Finding } from '../run';
import { EXPORT_PREFIX, LAUNCH_CONSTANTS, SIGNATURE_NAME, SOURCE_NAME } from './order';

export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  /** Both count from 1. Some messages are about no one place. */
  line?: number;
  column?: number;
}

export interface Compiled {
  /** The kernel's name in the cubin. */
  entry: string;
  ptx: string;
  registers: number;
  sharedBytes: number;
  spilledBytes: number;
  launch: Partial<Record<(typeof LAUNCH_CONSTANTS)[number], number>>;
}

export interface Compilation {
  architecture: string;
  diagnostics: Diagnostic[];
  /** Absent if there is an error. */
  compiled?: Compiled;
}

const MOST_DIAGNOSTICS = 20;
const HEADING =
  /^(?:(\S+)\((\d+)\): |(At end of source): |ptxas [^:]*; |\w+:? +|)(?:catastrophic )?(error|fatal|warning)(?: #\d+(?:-D)?)? *: (.+)$/;

/** The compiler quotes the line, indented by two, and puts a caret under the byte at fault. */
function columnOf(line: string, carets = ''): { column?: number } {
  if (!/^\s*\^$/.test(carets)) return {};
  const before = new TextEncoder().encode(line).slice(0, carets.length - 3);
  return { column: new TextDecoder().decode(before).length + 1 };
}

function diagnosticsIn(log: string, source: string, signature: string): Diagnostic[] {
  const [lines, own] = [log.split('\n'), source.split(/\r\n?|\n/)];
  const all = lines.flatMap((text, index): (Diagnostic & { file?: string })[] => {
    const [, file, number, atEnd, kind, message] = HEADING.exec(text) ?? [];
    if (!message) return [];
    const severity = kind === 'warning' ? 'warning' : 'error';
    if (atEnd) return [{ severity, message, line: own.findLastIndex((each) => each.trim()) + 1 }];
    if (file !== SOURCE_NAME) return [{ severity, message, file }];
    const line = Math.min(Number(number), own.length);
    return [{ severity, message, line, ...columnOf(own[line - 1] ?? '', lines[index + 2]) }];
  });
  const errors = all.filter(({ severity }) => severity === 'error');
  const mismatched = errors.length > 0 && errors.every(({ file }) => file === SIGNATURE_NAME);
  // After an error of the user's own, ours would only be its echo.
  const shown = all
    .filter(({ file }) => file !== SIGNATURE_NAME)
    .map(({ file, ...diagnostic }) => ({
      ...diagnostic,
      message: file
        ? `In ${file.replace(/^.*[\\/]/, '')}: ${diagnostic.message}`
        : diagnostic.message,
    }));
  return [...(mismatched ? [mismatch(source, signature)] : []), ...shown].slice(
    0,
    MOST_DIAGNOSTICS,
  );
}

function mismatch(source: string, signature: string): Diagnostic {
  const line = source.split(/\r\n?|\n/).findIndex((text) => text.includes('__global__')) + 1;
  return {
    severity: 'error',
    message: `The kernel must be declared as ${signature.replace(/\s+/g, ' ')}`,
    line: Math.max(1, line),
  };
}

export function readCompilation(
  { log, ptx }: { log: string; ptx: string },
  { experiment, source, signature }: { experiment: string; source: string; signature: string },
): Omit<Compilation, 'architecture'> {
  const diagnostics = diagnosticsIn(log, source, signature);
  const entry = new RegExp(
    String.raw`\.entry (${experiment}|_Z${experiment.length}${experiment}\w+)\(`,
  ).exec(ptx)?.[1];
  if (!entry) {
    if (diagnostics.some(({ severity }) => severity === 'error')) return { diagnostics };
    return {
      diagnostics: [
        ptx
          ? mismatch(source, signature)
          : { severity: 'error', message: log.trim().slice(0, 500) },
        ...diagnostics,
      ],
    };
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
    ptx: ptx.replace(exported, ''),
    registers: figure('registers'),
    sharedBytes: figure('bytes smem'),
    spilledBytes: figure('bytes spill stores'),
    launch,
  };
  const unsound = LAUNCH_CONSTANTS.find(
    (name) =>
      !((launch[name] ?? 1) >= Number(name !== 'SHARED_BYTES') && (launch[name] ?? 1) <= 2 ** 30),
  );
  if (!unsound) return { diagnostics, compiled };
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
});
