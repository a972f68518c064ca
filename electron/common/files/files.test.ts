import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mutations, requests } from '../../../tests/support/arbitraries';
import { bytesOf, filesIn, recording, withDefaultMemory } from '../../../tests/support/fixtures';
import { InputError } from '../base/errors';
import { reportOf } from '../views/exports/report';
import { writeJson } from './json';
import { makePreset, readPreset } from './preset';
import { jsonSchemas } from './schemas';
import { readSnapshot } from './snapshot';

const TEXT = readFileSync('tests/fixtures/v1/preset.json', 'utf8');
const read = (text) => readPreset('p.json', typeof text === 'string' ? bytesOf(text) : text);
const ajv = new Ajv({ validateFormats: false, strictTuples: false });
const [isPreset, isSnapshot] = Object.values(jsonSchemas()).map((schema) => ajv.compile(schema));

/** Whatever is wrong with a file, it opens or gets a message that names it. */
function opensOrExplains(open) {
  try {
    open();
  } catch (error) {
    if (!(error instanceof InputError && /^[ps]\.json/.test(error.message))) throw error;
  }
}

describe('a preset', () => {
  it('comes back as it was written, and fits its schema', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(requests, text, text, (request, name, description) => {
        const preset = makePreset(`a${name}`, description, request);
        expect(read(writeJson(preset))).toEqual(preset);
        expect(isPreset(preset)).toBe(true);
      }),
    );
  });

  it('keeps text that looks like a list of numbers', () => {
    const preset = { ...read(TEXT), description: '[\n 1,\n 2 ]' };
    expect(read(writeJson(preset))).toEqual(preset);
  });

  it.each(
    Object.entries({
      'a byte-order mark': `\uFEFF${TEXT}`,
      'UTF-16': Buffer.from(`\uFEFF${TEXT}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(),
      CRLF: TEXT.replaceAll('\n', '\r\n'),
      comments: `/* mine */\n${TEXT.replaceAll('\n', ' // }\n')}`,
      'trailing commas': TEXT.replace(/(\s*[}\]])/g, ',$1'),
      capitals: TEXT.replace(
        /"[a-zA-Z\d-]+"(?=:)|"(add|managed|float32|naive|blockX|warpscope-preset)"/g,
        (word) => word.toUpperCase(),
      ),
      'numbers as strings': TEXT.replace(/(?<=[[ ])-?\d+(\.\d+)?(?=[,\]\n])/g, '"$&"'),
    }),
  )('opens the same with %s', (_, saved) => {
    expect(saved).not.toEqual(TEXT);
    expect(read(saved)).toEqual(read(TEXT));
  });

  it.each([
    [
      'an unknown key',
      TEXT.replace('"rows"', '"rwos"'),
      /^p.json, line \d+, column \d+ \(request.params.rwos\): "rwos" is not a parameter of add/,
    ],
    [
      'a newer version',
      TEXT.replace('"version": 1', '"version": 2, "new": 1'),
      /^p.json, line 3.*version 2, from a newer Warpscope/,
    ],
    [
      'its end cut off',
      TEXT.slice(0, 200),
      /^p.json, line \d+, column \d+: the file ends too soon/,
    ],
    ['a key twice', TEXT.replace('"cols"', '"rows"'), /line \d+.*"rows" is given twice/],
    ['Windows-1252', Buffer.from(TEXT, 'latin1'), /^p.json: it is not Unicode.*save it as UTF-8/],
    ['UTF-16 without a mark', Buffer.from(TEXT, 'utf16le'), /^p.json.*: it is not Unicode/],
    ['nothing in it', '', /empty/],
    ['the bytes of a zip', 'PK\x03\x04\x14\0', /^p.json: it is a zip archive/],
    ['the text of a report', '<!doctype html>', /^p.json: it is a web page/],
    ['endless nesting', '['.repeat(500_000), /deeper than 16/],
    ['too many bytes', TEXT + ' '.repeat(2 ** 20), /the limit is 1 MiB/],
  ])('with %s is refused', (_, text, message) => expect(() => read(text)).toThrow(message));

  it('opens or is explained, however it is mutated', () => {
    fc.assert(
      fc.property(mutations(TEXT), (text) => opensOrExplains(() => read(text))),
      { numRuns: 1000 },
    );
  });
});

describe('a snapshot', () => {
  it.each([
    ...filesIn('assets/recordings'),
    ...filesIn('tests/fixtures/v1').filter((file) => file.endsWith('.warpscope')),
  ])('%s opens whole, and fits its schema', (file) => {
    const json = JSON.parse(readFileSync(file, 'utf8'));
    expect(JSON.parse(writeJson(readSnapshot('s.json', readFileSync(file))))).toEqual(
      withDefaultMemory(json),
    );
    expect(isSnapshot(json)).toBe(true);
  });

  it('is drawn or explained, however it is mutated', () => {
    const draw = (text) =>
      reportOf({ snapshot: readSnapshot('s.json', bytesOf(text)), baseline: 'cpu-tuned' });
    const text = JSON.stringify(recording('textbook-fill'));
    fc.assert(fc.property(mutations(text), (mutated) => opensOrExplains(() => draw(mutated))));
  });
});

describe('the published schemas', () => {
  it.each(Object.entries(jsonSchemas()))(
    'of a %s are up to date, or run "npm run schemas"',
    (name, schema) => {
      expect(JSON.parse(readFileSync(`docs/schemas/${name}.schema.json`, 'utf8'))).toEqual(schema);
    },
  );

  it('take every built-in preset, and no mistyped one', () => {
    for (const file of filesIn('assets/problems').flatMap((folder) => filesIn(`${folder}/presets`)))
      expect(isPreset(JSON.parse(readFileSync(file, 'utf8'))), file).toBe(true);
    expect(isPreset(JSON.parse(TEXT.replace('"rows"', '"rwos"')))).toBe(false);
  });
});
