/** JSON as people really save it, with errors that say where. */
import {
  findNodeAtLocation,
  parse,
  parseTree,
  printParseErrorCode,
  type ParseError,
} from 'jsonc-parser';
import { InputError, quoted, type Path } from '../base/errors';
import { bytes as formatBytes, count } from '../base/format';
import { decode } from '../base/text';
import { checkStructure, Misplaced } from './json-limits';

export const MOST_FILE_BYTES = 64 * 2 ** 20;
/**
 * A larger file was not edited by hand. It must be plain JSON, and is not searched for the place of
 * a fault: the forgiving parser takes some 40 bytes of memory for each character.
 */
const MOST_EDITED_CHARS = 2 ** 20;

const LENIENT = { allowTrailingComma: true };
const NOT_UNICODE = 'it is not Unicode text in UTF-8. Open it in an editor, and save it as UTF-8.';
const CUT_OFF = 'the file ends too soon. It may have been cut off.';

/** The file is not JSON at all, so no version of Warpscope could open it. */
export class DamagedFile extends InputError {}

export function checkSize(name: string, size: number, most = MOST_FILE_BYTES): void {
  if (size <= most) return;
  throw new InputError(
    `${name}: the file has ${count(size)} bytes, and the limit is ${formatBytes(most, 'round')} (${count(most)} bytes).`,
  );
}

/** What people hand in by mistake, by its first bytes. */
const OTHER_FILES: [start: string, what: string][] = [
  ['PK\x03\x04', 'a zip archive, or an office document. Unpack an archive first'],
  ['\x1f\x8b', 'a gzip archive. Unpack it first'],
  ['%PDF', 'a PDF, not a snapshot or a preset'],
  ['\x89PNG', 'a picture, not a snapshot or a preset'],
  ['<', 'a web page or a picture, not a snapshot or a preset'],
];

/** What follows a file's name in a message. */
function placeOf(text: string, offset: () => number): string {
  if (text.length > MOST_EDITED_CHARS) return '';
  const lines = text.slice(0, offset()).split(/\r\n|\r|\n/);
  return `, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

function syntaxProblem(
  text: string,
  { error, offset, length }: ParseError,
  closed: boolean,
): string {
  const found = text.slice(offset, offset + length);
  if (text.trim() === '') return 'the file is empty.';
  // UTF-16 without a byte-order mark has a zero byte beside each letter.
  if (text.slice(0, 2).includes('\0')) return NOT_UNICODE;
  if (offset + length >= text.trimEnd().length && !closed) return CUT_OFF;
  if (/[“”„]/.test(found)) return 'curly quotes are not JSON. Use straight ones.';
  const words = printParseErrorCode(error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  return `${words}, at ${quoted(found)}.`;
}

function textOf(name: string, bytes: Uint8Array): string {
  checkSize(name, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const [, other] = OTHER_FILES.find(([mark]) => start.startsWith(mark)) ?? [];
  if (other) throw new InputError(`${name}: it is ${other}.`);
  try {
    return decode(bytes, { fatal: true });
  } catch {
    throw new InputError(`${name}: ${NOT_UNICODE}`);
  }
}

function valueOf(name: string, text: string): unknown {
  const { closed } = checkStructure(text);
  try {
    return JSON.parse(text);
  } catch {
    if (text.length > MOST_EDITED_CHARS) {
      const cause = closed
        ? `it is not plain JSON. Only a file of up to ${formatBytes(MOST_EDITED_CHARS, 'round')} may have comments or trailing commas.`
        : CUT_OFF;
      throw new DamagedFile(`${name}: ${cause}`);
    }
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, LENIENT);
    const [first] = errors;
    if (!first) return value;
    const place = placeOf(text, () => first.offset);
    throw new DamagedFile(`${name}${place}: ${syntaxProblem(text, first, closed)}`);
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
  const text = textOf(name, bytes);
  try {
    return read(valueOf(name, text));
  } catch (error) {
    if (error instanceof Misplaced)
      throw new InputError(`${name}${placeOf(text, () => error.offset)}: ${error.message}`);
    if (!(error instanceof InputError) || error instanceof DamagedFile) throw error;
    const { path } = error;
    const place =
      path.length > 0 ? `${placeOf(text, () => offsetOf(text, path))} (${pathText(path)})` : '';
    error.message = `${name}${place}: ${error.message}`;
    throw error;
  }
}

const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A run's problem is its request's, so a file holds it once. */
function withoutRepeats(this: object, key: string, value: unknown): unknown {
  return key === 'problem' && 'ranOn' in this ? undefined : value;
}

/** Indented, with each list of numbers on one line, and with nothing that a terminal would obey. */
export const writeJson = (value: unknown): string =>
  `${JSON.stringify(value, withoutRepeats, 2)}\n`
    .replace(/\[\n[\s\d,.e+-]*\]/g, (list) => list.replace(/\s+/g, '').replaceAll(',', ', '))
    .replace(/[\x7F-\x9F\p{Bidi_Control}\u2028\u2029]/gu, escaped);
