import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { bytesOf, recording } from '../../../tests/support/fixtures';
import { runsCsv } from '../views/exports/csv';
import { markup } from '../views/exports/markup';
import { wrapText } from '../views/exports/wrap-text';
import { writeJson } from '../files/json';
import { decode, oneLine, withByteOrderMark, withoutControls } from './text';

const TYPED = '“Week 3” – 5 € 矩阵 😀';
const CONTROLS = [...'\x00\x07\x08\x1b\r\x7f\x9b\u061c\u200f\u2028\u202a\u202e\u2066\u2069'];

it.each([
  ['UTF-8', bytesOf(TYPED)],
  ['UTF-8 with a mark', bytesOf(`\uFEFF${TYPED}`)],
  ['UTF-16', Buffer.from(`\uFEFF${TYPED}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${TYPED}`, 'utf16le').swap16()],
])('decodes %s', (_, bytes) => expect(decode(bytes, { fatal: true })).toBe(TYPED));

it('lets a stray byte spoil nothing but itself', () => {
  const bytes = Buffer.concat([bytesOf('// '), Buffer.from([0xe9]), bytesOf(`\n${TYPED}`)]);
  expect(decode(bytes)).toBe(`// \uFFFD\n${TYPED}`);
});

it('adds one byte-order mark', () => {
  expect(withByteOrderMark(withByteOrderMark('a,b'))).toBe('\uFEFFa,b');
});

describe('control characters', () => {
  it.each(CONTROLS.map((control) => [control.charCodeAt(0), control]))(
    'such as number %i get into no text, CSV, SVG or JSON',
    (_, control) => {
      const title = `a${control}b`;
      const csv = runsCsv({ ...recording('textbook-fill'), title });
      for (const text of [withoutControls(title), csv, markup`${title}`.text, writeJson(title)])
        expect(text).not.toContain(control);
      expect(JSON.parse(writeJson(title))).toBe(title);
    },
  );

  it('do not include tabs, line ends, or the joiners of emoji and Persian', () => {
    const text = '\tint i;\r\n// 👩‍💻 می‌خواهم כפל\n';
    expect(withoutControls(text)).toBe(text);
    expect(oneLine('a\r\n\tb')).toBe('a b');
  });

  it('cannot hide a formula', () => {
    const csv = runsCsv({ ...recording('textbook-fill'), title: '\u200e=1+1' });
    expect(parse(csv, { columns: true })[0].title).toBe("'=1+1");
  });
});

it("puts a run's date and driver in its CSV after columns that only later rows have", () => {
  const snapshot = recording('lesson-unified-memory');
  const [head, ...rows] = parse(runsCsv(snapshot));
  const at = head.indexOf('date');
  expect(head.slice(at - 2, at + 2)).toEqual(['phase_prefetch_ms', 'copies', 'date', 'driver']);
  for (const row of rows)
    expect(row.slice(at, at + 2)).toEqual([
      snapshot.createdAt,
      snapshot.machine.cuda.driverRelease,
    ]);
});

describe('wrapping', () => {
  it('breaks at spaces', () => {
    expect(wrapText(' one two\nthree four ', 60, 12)).toEqual(['one two', 'three', 'four']);
  });

  it.each(['矩', 'W', '👩‍💻'])('breaks a word of 200 × %s between its characters', (character) => {
    const lines = wrapText(character.repeat(200), 912, 12);
    expect(lines.join('')).toBe(character.repeat(200));
    for (const line of lines) expect(line).toMatch(new RegExp(`^(${character}){1,76}$`, 'u'));
  });
});
