/** Each compiler's errors and warnings, read from its log. */
import { SIGNATURE_NAME, SOURCE_NAME } from './compiler-input';
import { hintFor } from './plain-words';

export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  /** Both count from 1. Some messages are about no one place. */
  line?: number;
  column?: number;
}

export interface Message extends Diagnostic {
  /** Absent for the user's own. */
  file?: string;
  /** The name or the header that it says is missing. */
  undeclared?: string;
  missingHeader?: string;
}

export type MessageReader = (log: string, source: string) => Message[];

/** A compiler can open no file, whatever it gives as the reason. */
export const NO_HEADER = 'There is no header';
const noHeader = (name: string): string =>
  `${NO_HEADER} "${name}" here. A kernel may only include headers of the CUDA toolkit, by their plain names`;

const linesOf = (source: string): string[] => source.split(/\r\n?|\n/);
const lastLine = (lines: string[]): number => lines.findLastIndex((each) => each.trim()) + 1;

const columnAfter = (line: string, bytes: number): number =>
  new TextDecoder().decode(new TextEncoder().encode(line).slice(0, bytes)).length + 1;

const NVRTC_HEADING =
  /^(?:(\S+)\((\d+)\): |(At end of source): |ptxas [^:]*; |\w+:? +|)(?:catastrophic )?(error|fatal|warning)(?: #\d+(?:-D)?)? *: (.+)$/;

export const nvrtcMessages: MessageReader = (log, source) => {
  const [lines, own] = [log.split('\n'), linesOf(source)];
  return lines.flatMap((text, index): Message[] => {
    const [, file, number, atEnd, kind, said] = NVRTC_HEADING.exec(text) ?? [];
    // CUDA 12.8 and 12.9 warn of an old card, which is no fault of the kernel's.
    if (!said || said.startsWith('Architectures prior to')) return [];
    const missingHeader = /^(?:cannot|could not) open source file "(.*)"[^"]*$/.exec(said)?.[1];
    const message: Message = {
      severity: kind === 'warning' ? 'warning' : 'error',
      message: missingHeader === undefined ? said : noHeader(missingHeader),
      undeclared: /^identifier "(\w+)" is undefined$/.exec(said)?.[1],
      missingHeader,
    };
    if (atEnd) return [{ ...message, line: lastLine(own) }];
    if (file !== SOURCE_NAME) return [{ ...message, file }];
    const line = Math.min(Number(number), own.length);
    // It quotes the line, indented by two, and puts a caret under the byte at fault.
    const carets = lines[index + 2] ?? '';
    const column = /^\s*\^$/.test(carets)
      ? columnAfter(own[line - 1] ?? '', carets.length - 3)
      : undefined;
    return [{ ...message, line, column }];
  });
};

export const CLANG_HEADING = /^(?:(.+?):(\d+):(\d+): )?(?:fatal )?(error|warning|note): (.+)$/;

export const clangMessages: MessageReader = (log, source) => {
  const own = linesOf(source);
  const messages: Message[] = [];
  for (const text of log.split(/\r?\n/)) {
    const [, file, number, byte, kind, said] = CLANG_HEADING.exec(text) ?? [];
    if (!said) continue;
    const line = Math.min(Number(number), own.length);
    const place =
      file === SOURCE_NAME
        ? { line, column: columnAfter(own[line - 1] ?? '', Number(byte) - 1) }
        : undefined;
    if (kind === 'note') {
      // An error in one of our templates belongs on the line that used it.
      const last = messages.at(-1);
      if (last && place && !last.line && said.endsWith('requested here'))
        Object.assign(last, place, { file: undefined });
      continue;
    }
    const missingHeader = /^'(.*)' file not found/.exec(said)?.[1];
    // What the source leaves open is found open at the end of our own lines after it.
    const isAtEnd = file === SIGNATURE_NAME && /^expected/.test(said);
    messages.push({
      severity: kind === 'warning' ? 'warning' : 'error',
      message:
        missingHeader === undefined
          ? [said, hintFor(said)].filter(Boolean).join('. ')
          : noHeader(missingHeader),
      undeclared: /^(?:use of undeclared identifier|unknown type name) '(\w+)'/.exec(said)?.[1],
      missingHeader,
      ...(place ?? (isAtEnd ? { line: lastLine(own) } : { file })),
    });
  }
  return messages;
};
