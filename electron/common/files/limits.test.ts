/** Files that are too large, too new or in the wrong encoding. */
import { describe, expect, it, vi } from 'vitest';
import { bytesOf, recording } from '../../../tests/support/fixtures';
import { NewerVersion } from './header';
import { checkSize } from './json';
import { readSnapshot } from './snapshot';

/** The forgiving parser builds a string for each blank, so what it is given decides the memory. */
const longestForgiven = vi.hoisted(() => ({ characters: 0 }));
vi.mock('jsonc-parser', async (original) =>
  Object.fromEntries(
    Object.entries(await original()).map(([name, exported]) => [
      name,
      typeof exported !== 'function'
        ? exported
        : (text, ...rest) => {
            longestForgiven.characters = Math.max(longestForgiven.characters, text?.length ?? 0);
            return exported(text, ...rest);
          },
    ]),
  ),
);

const SNAPSHOT = recording('textbook-fill');
const TEXT = JSON.stringify(SNAPSHOT);
const read = (text) => readSnapshot('s', typeof text === 'string' ? bytesOf(text) : text);
const withExtra = (json) => `{"extra": ${json}, ${TEXT.slice(1)}`;

describe('a large snapshot', () => {
  const blanks = ' '.repeat(2 ** 21);

  it('opens or is explained without the forgiving parser', () => {
    expect(read(TEXT + blanks)).toEqual(SNAPSHOT);
    expect(read(withExtra(`"${'\\n'.repeat(2 ** 20)}"`))).toEqual(SNAPSHOT);
    expect(() => read(blanks + TEXT.slice(0, -2))).toThrow(/^s: the file ends too soon/);
    expect(() => read(`${blanks}/**/${TEXT}`)).toThrow(/up to 1 MiB may have comments/);
    expect(() => read(blanks + TEXT.replace('"ok"', '"fine"'))).toThrow(/^s \(runs\[0\].status\)/);
    expect(read(`/**/${TEXT}`)).toEqual(SNAPSHOT);
    expect(longestForgiven.characters).toBe(TEXT.length + 4);
  });

  it.each(
    [
      [`[${'0,'.repeat(100_000)}0]`, /a list has more than 100,000 entries/],
      [`[${`[${'[],'.repeat(99_000)}0],`.repeat(41)}0]`, /more than 4,000,000 lists and objects/],
      [`${blanks}{"a": 1, "\\u0061": 2}`, /"a" is given twice/],
    ].map(([json, message]) => [message, json]),
  )('is refused with %s', (message, json) => {
    expect(() => read(withExtra(json))).toThrow(message);
  });

  it('is measured in bytes, even when it is just over the limit', () => {
    expect(() => checkSize('s', 2 ** 26 + 1)).toThrow(/has 67,108,865 bytes.*limit is 64 MiB/);
  });
});

it('sees no structure inside strings and comments', () => {
  const noise = `${'['.repeat(20)} "a": "a": \\`;
  const text = JSON.stringify({ ...SNAPSHOT, notes: noise });
  expect(read(`// ${noise}\n/* ${noise} */${text}`).notes).toBe(noise);
});

it('gives the length of a text that is too long', () => {
  expect(() => read(JSON.stringify({ ...SNAPSHOT, title: 'a'.repeat(201) }))).toThrow(
    /\(title\): It has 201 characters, and the limit is 200 characters/,
  );
});

it('refuses bytes that are not Unicode, but not the character that stands for them', () => {
  expect(() => read(Buffer.from('{"title": "\x93a\x94"}', 'latin1'))).toThrow(/not Unicode/);
  expect(read(JSON.stringify({ ...SNAPSHOT, title: '\uFFFD' })).title).toBe('\uFFFD');
});

it('blames a newer Warpscope for what it cannot read, and only then', () => {
  const from = (version, experiment) =>
    JSON.stringify({
      ...SNAPSHOT,
      app: { name: 'Warpscope', version },
      request: { ...SNAPSHOT.request, experiment },
    });
  expect(() => read(from('10.0.0', 'sort'))).toThrow(NewerVersion);
  expect(() => read(from('10.0.0', 'sort'))).toThrow(/"sort".*newer Warpscope, 10.0.0/);
  expect(() => read(from('0.0.9', 'sort'))).not.toThrow(/newer/);
  expect(read(from('10.0.0', 'fill')).runs).toEqual(SNAPSHOT.runs);
});
