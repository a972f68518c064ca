/** JSON as people really save it, with errors that say where. */
import {
  findNodeAtLocation,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
  type ParseError,
} from 'jsonc-parser';
import type { z } from 'zod';
import { InputError, quoted, type Path } from '../errors';
import { bytes as formatBytes } from '../format';

export const MOST_FILE_BYTES = 64 * 2 ** 20;
const DEEPEST_NESTING = 16;
/** A larger file was not edited by hand, and is not searched for the place of a fault. */
const MOST_EDITED_CHARS = 2 ** 20;

const LENIENT = { allowTrailingComma: true };

export function checkSize(name: string, size: number, most = MOST_FILE_BYTES): void {
  if (size <= most) return;
  throw new InputError(
    `${name}: the file has ${formatBytes(size)}, and the limit is ${formatBytes(most, 'round')}.`,
  );
}

/** JSON and code start with an ASCII character, so a zero byte beside it gives UTF-16 away. */
export function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** What people hand in by mistake, by its first bytes. */
const OTHER_FILES: [start: string, what: string][] = [
  ['PK\x03\x04', 'a zip archive, or an office document. Unpack an archive first'],
  ['\x1f\x8b', 'a gzip archive. Unpack it first'],
  ['%PDF', 'a PDF, not a snapshot or a preset'],
  ['\x89PNG', 'a picture, not a snapshot or a preset'],
  ['<', 'a web page or a picture, not a snapshot or a preset'],
];

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

function syntaxProblem(text: string, { error, offset, length }: ParseError): string {
  if (text.trim() === '') return 'the file is empty.';
  if (offset + length >= text.trimEnd().length && !/\}\s*$/.test(text))
    return 'the file ends too soon. It may have been cut off.';
  if (/[“”„]/.test(text.slice(offset, offset + length)))
    return 'curly quotes are not JSON. Use straight ones.';
  const words = printParseErrorCode(error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  return `${words}, at ${quoted(text.slice(offset, offset + length))}.`;
}

class Misplaced extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Runs before any parser that recurses without limit. */
function checkStructure(text: string): void {
  const scopes: Set<string>[] = [];
  const enter = (offset: number) => {
    if (scopes.push(new Set()) > DEEPEST_NESTING)
      throw new Misplaced(`it nests deeper than ${DEEPEST_NESTING} levels.`, offset);
  };
  const leave = () => void scopes.pop();
  const onObjectProperty = (key: string, offset: number) => {
    if (key === '__proto__')
      throw new Misplaced('"__proto__" is not a key that Warpscope knows.', offset);
    if (scopes.at(-1)?.has(key)) throw new Misplaced(`${quoted(key)} is given twice.`, offset);
    scopes.at(-1)?.add(key);
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty,
    },
    LENIENT,
  );
}

function valueOf(text: string): unknown {
  checkStructure(text);
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, LENIENT);
    if (errors[0]) throw new Misplaced(syntaxProblem(text, errors[0]), errors[0].offset);
    return value;
  }
}

/** The offset of the deepest part of `path` that the file has, in any letter case. */
function offsetOf(text: string, path: Path): number {
  let node = parseTree(text, [], LENIENT);
  for (const key of path) {
    const property = node?.children?.find(
      ({ type, children }) =>
        type === 'property' &&
        String(children?.[0]?.value).toLowerCase() === String(key).toLowerCase(),
    );
    const next =
      typeof key === 'number' ? node && findNodeAtLocation(node, [key]) : property?.children?.[1];
    if (!next) break;
    node = next;
  }
  return node?.offset ?? 0;
}

const pathText = (path: Path): string =>
  path
    .map((key, index) =>
      typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${key.slice(0, 40)}`,
    )
    .join('');

/** Any InputError from `read` comes out with the file's name and the place in it. */
export function readJson<Value>(
  name: string,
  bytes: Uint8Array,
  read: (json: unknown) => Value,
): Value {
  checkSize(name, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const [, other] = OTHER_FILES.find(([mark]) => start.startsWith(mark)) ?? [];
  if (other) throw new InputError(`${name}: it is ${other}.`);
  const text = decode(bytes);
  try {
    return read(valueOf(text));
  } catch (error) {
    if (error instanceof Misplaced)
      throw new InputError(`${name}, ${placeOf(text, error.offset)}: ${error.message}`);
    if (!(error instanceof InputError)) throw error;
    const place =
      text.length > MOST_EDITED_CHARS ? '' : `, ${placeOf(text, offsetOf(text, error.path))}`;
    error.message = `${name}${error.path.length > 0 ? `${place} (${pathText(error.path)})` : ''}: ${error.message}`;
    throw error;
  }
}

export function readBySchema<Value>(schema: z.ZodType<Value>, json: unknown): Value {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(`${issue?.message ?? 'It is not valid'}.`, issue?.path as Path);
}

/** Indented, but with each list of numbers on one line. */
export const writeJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/\[\n[\s\d,.e+-]*\]/g, (list) => list.replace(/\s+/g, '').replaceAll(',', ', '))}\n`;
