import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defaultRequest } from '../../model/request';
import { DEFAULT_OPTIONS } from '../../model/request-schema';
import { readSettings } from './settings';
import {
  applyEdit,
  editBetween,
  joinEarlierKernels,
  MOST_EARLIER_KERNELS,
  withDraft,
} from './settings-edit';

const read = (text) => readSettings('settings.json', new TextEncoder().encode(text));

const GOOD = {
  experiment: 'pi',
  theme: 'dark',
  requests: [defaultRequest('fill'), defaultRequest('pi')],
  options: { device: 'cpu', budgetSeconds: 3 },
  window: { width: 1000, height: 700, maximized: false },
  drafts: { fill: '// fill', pi: '// pi' },
};

it.each([
  ['theme', { theme: 'sepia' }, { theme: undefined }],
  ['window.width', { window: { ...GOOD.window, width: -1 } }, { window: undefined }],
  ['drafts.add', { drafts: { add: 5, ...GOOD.drafts } }, {}],
  ['requests.0', { requests: [null, ...GOOD.requests] }, {}],
  [
    'options.device',
    { options: { device: 'tpu', budgetSeconds: 3 } },
    { options: { device: 'auto', budgetSeconds: 3 } },
  ],
])('loses only %s when that is bad, and says so', (where, bad, left) => {
  expect(read(JSON.stringify({ ...GOOD, ...bad }))).toEqual({
    settings: { ...GOOD, ...left },
    damage: expect.stringContaining(where),
  });
});

it('keeps the drafts whatever another setting holds', () => {
  const others = Object.keys(GOOD).filter((key) => key !== 'drafts');
  fc.assert(
    fc.property(fc.constantFrom(...others, 'earlierKernels'), fc.jsonValue(), (key, value) => {
      expect(read(JSON.stringify({ ...GOOD, [key]: value })).settings.drafts).toEqual(GOOD.drafts);
    }),
  );
});

it('reads past a slip of the hand, and up to a cut', () => {
  const text = JSON.stringify(GOOD);
  for (const damaged of [text.replace('"dark"', 'dark'), text.slice(0, -2)])
    expect(read(damaged)).toMatchObject({
      settings: { experiment: 'pi', drafts: GOOD.drafts },
      damage: expect.stringMatching(/^settings\.json, line 1/),
    });
  expect(read('[]')).toEqual({ settings: {}, damage: 'settings.json holds no settings.' });
});

const running = (source) => ({ ...defaultRequest('fill'), kernel: { source } });
const pageWith = (source) => ({
  experiment: 'fill',
  options: DEFAULT_OPTIONS,
  requests: { fill: running(source) },
  drafts: { fill: source },
  earlierKernels: [],
});

it('leaves the kernel alone when a tab that has not seen it changes a size', () => {
  const stale = pageWith('old');
  const request = { ...running('old'), params: { rows: 7 } };
  const edit = editBetween(stale, { ...stale, requests: { fill: request } });
  expect(applyEdit({ requests: [running('new')], drafts: { fill: 'new' } }, edit)).toEqual({
    requests: [{ ...request, kernel: { source: 'new' } }],
    drafts: { fill: 'new' },
  });
});

it('keeps the last text of every tab, in whatever order they save', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { minLength: 1, maxLength: 20 }), (turns) => {
      const tabs = [0, 1, 2].map(() => pageWith('start'));
      let stored = { requests: [running('start')], drafts: { fill: 'start' } };
      for (const [step, tab] of turns.entries()) {
        const typed = { ...tabs[tab], ...withDraft(tabs[tab], 'fill', `text ${step}`) };
        stored = applyEdit(stored, editBetween(tabs[tab], typed));
        tabs[tab] = typed;
      }
      const earlier = (stored.earlierKernels ?? []).map(({ source }) => source);
      for (const tab of turns)
        expect([stored.drafts.fill, ...earlier]).toContain(tabs[tab].drafts.fill);
      expect(stored.requests).toEqual([running(stored.drafts.fill)]);
      if (new Set(turns).size === 1) expect(earlier).toEqual([]);
    }),
  );
});

it('keeps a lesson passed when a tab that has not seen that passes another', () => {
  const [stale, at] = [{ ...pageWith('old'), passedLessons: {} }, new Date().toISOString()];
  const passing = (key) => editBetween(stale, { ...stale, passedLessons: { [key]: at } });
  const stored = [passing('a'), passing('b'), editBetween(stale, pageWith('new'))].reduce(
    (settings, edit) => applyEdit(settings, edit),
    GOOD,
  );
  expect(read(JSON.stringify(stored)).settings.passedLessons).toEqual({ a: at, b: at });
});

it("keeps each earlier text once, and never drops one experiment's for another's", () => {
  const kernel = (experiment, source, second) => ({
    experiment,
    source,
    replacedAt: new Date(1000 * second).toISOString(),
  });
  const many = Array.from({ length: 99 }, (_, index) => kernel('fill', `${index}`, 10 + index));
  const joined = joinEarlierKernels([kernel('pi', 'a', 1)], many, [kernel('pi', 'a', 2)]);
  expect(joined).toEqual([...many.slice(-MOST_EARLIER_KERNELS).reverse(), kernel('pi', 'a', 2)]);
});
