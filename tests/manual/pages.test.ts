import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { slug } from 'github-slugger';
import { expect, it } from 'vitest';
import { commands } from '#common/protocol/commands';
import { CONTENTS } from '#common/views/manual/contents';
import { glossaryPage } from '#common/views/manual/glossary-page';
import { searchManual } from '#common/views/manual/search';
import { splitAtTerms } from '#common/views/manual/terms';
import { tiled } from '../support/kernels';
import { manualPages, pageText } from '../support/manual';

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^```.*?^```$/gms, '');
const anchorsOf = (file) => [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, text]) => slug(text));

it('lists every page in the window', () => {
  expect(Object.values(CONTENTS).flat().sort()).toEqual(manualPages().sort());
});

it('has no link that leads nowhere', () => {
  const broken = ['README.md', ...manualPages().map((file) => `docs/${file}`)].flatMap((from) =>
    [...proseOf(from).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? path.join(path.dirname(from), file) : from;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${from} ${link}`),
  );
  expect(broken).toEqual([]);
});

it('has the glossary of the window, or else wants "npm run glossary"', () => {
  expect(pageText('glossary.md')).toBe(glossaryPage());
});

it('shows the tiled kernel that the tests and benchmarks use', () => {
  expect(pageText('engineer.md')).toContain(tiled().slice(tiled().indexOf('constexpr')));
});

it('gives each problem a shortcut of its own', () => {
  const keys = Object.values(commands).flatMap(({ key }) => key ?? []);
  expect(new Set(keys).size).toBe(keys.length);
  expect(commands['experiment:scan'].key).toBe('Shift+1');
});

it('marks the first use of a term, and no name from the source', () => {
  const text = 'Two SMs run warp_sum(lane[0]) with --guard: a thread has bank conflicts on an SM.';
  const marked = (options) => splitAtTerms(text, options).filter(({ term }) => term);
  expect(marked()).toEqual([
    { text: 'SMs', term: 'sm' },
    { text: 'bank conflicts', term: 'bank' },
  ]);
  expect(marked({ everyday: true }).map(({ term }) => term)).toEqual(['sm', 'thread', 'bank']);
  expect(splitAtTerms(text).reduce((all, each) => all + each.text, '')).toBe(text);
});

it('finds a heading before a mention', () => {
  const pages = Object.fromEntries(manualPages().map((file) => [file, pageText(file)]));
  const [first, second] = searchManual(pages, 'Bank conflict').map(({ address }) => address);
  expect([first, second]).toEqual(['glossary.md#bank', 'findings/speed.md#bank-conflicts']);
  expect(searchManual(pages, 'bank zebra')).toEqual([]);
});
