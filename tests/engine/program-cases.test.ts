/** Whole programs with known answers, and the host's own mistakes. */
import { expect, it } from 'vitest';
import {
  checked,
  programCases,
  programOf,
  programText,
  whyNoPrograms,
} from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { describeUnless } from '../support/needs';
import { processesOf } from '../support/processes';
import { errorsIn, findingIn } from '../support/replays';

const lab = sharedLab();
const whySkipped = await whyNoPrograms(lab);

describeUnless(whySkipped, 'a known program', () => {
  for (const { file, status, finding, lines, prints } of programCases()) {
    it(`${file} is ${status} ${finding}`, async () => {
      const run = await checked(lab, programOf(programText(file)));
      if (prints) expect(run.program.stdout).toBe(programText(prints));
      expect(status.split('|'), JSON.stringify(run.findings)).toContain(run.status);
      expect(errorsIn(run)).toEqual(finding ? [finding] : []);
      if (finding) expect(findingIn(run, finding).lines[0]).toBe(Number(lines));
      else expect(run.findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
    });
  }
});

const MISTAKES = {
  'no-blocks': 'wrong grid-too-small',
  'tall-grid': 'wrong grid-too-large',
  'too-much-shared': 'wrong shared-memory-too-large',
  'pointer-in-struct': 'wrong host-pointer',
  'swapped-copy': 'wrong wrong-copy-direction',
  'copy-on-host': 'wrong host-pointer',
  'long-copy': 'wrong out-of-bounds',
  'short-array': 'wrong out-of-bounds',
  'short-vector': 'wrong out-of-bounds',
  'narrow-pitch': 'wrong cuda-error',
  'symbol-address': 'wrong cuda-error',
  'reads-device': 'failed device-pointer',
  'frees-host': 'wrong host-pointer',
  'frees-pinned': 'wrong cuda-error',
  'second-device': 'ok unchecked-error',
  'kernel-asserts': 'failed assertion-failed',
  'kernel-spins': 'failed kernel-timeout',
  'lost-printf': 'wrong missing-synchronize',
  'divides-by-zero': 'ok not-finite',
  leak: 'ok memory-leak',
  'sum-not-cleared': 'wrong uninitialized-read',
  'count-not-cleared': 'wrong uninitialized-read',
  'unwritten-in-sum': 'wrong uninitialized-read',
  'back-never': 'ok result-not-copied',
  'back-cells': 'ok result-not-copied',
  'back-pointer': 'ok result-not-copied',
  'half-read': 'wrong unwritten-cells',
  'half-pinned': 'wrong unwritten-cells',
  'half-summed': 'wrong unwritten-cells',
  'half-saved': 'wrong unwritten-cells',
  'half-moved': 'wrong unwritten-cells',
  'half-kept': 'wrong unwritten-cells',
  'remainder-by-zero': 'ok division-by-zero',
  'null-argument': 'wrong out-of-bounds',
  'variable-argument': 'wrong host-pointer',
  'wraps-below-zero': 'wrong out-of-bounds',
  'reads-variable': 'wrong device-pointer',
  'sets-variable': 'wrong device-pointer',
  'no-weights': 'ok constant-never-set',
  'sets-bytes': 'ok memset-of-bytes',
  'freed-in-kernel': 'wrong use-after-free',
  'freed-in-copy': 'wrong use-after-free',
  'freed-on-host': 'failed use-after-free',
  'freed-twice': 'wrong use-after-free',
  'reads-pinned': 'wrong missing-synchronize',
  'changes-pinned': 'wrong missing-synchronize',
  'two-streams': 'wrong missing-synchronize',
  'early-event': 'wrong missing-synchronize',
  'early-clock': 'ok missing-synchronize',
  null: 'failed program-crashed',
  throws: 'failed program-crashed',
  exits: 'failed exit-status',
  hangs: 'failed program-timeout',
  floods: 'failed printed-too-much',
  garbles: 'failed program-crashed',
  'leaves-child': 'ok process-left',
};

describeUnless(whySkipped, "the host's mistake", () => {
  const source = programText('host-mistakes.cu');
  const run = (mistake, options, context) =>
    checked(lab, programOf(source, { args: [mistake] }), options, context);
  const markOf = (mistake) =>
    source.split('\n').findIndex((line) => line.endsWith(`// ${mistake}`)) + 1 || undefined;
  const leftRunning = () => processesOf(lab.home, /\/program\0/);

  it.each(['none', 'half-unused', 'back-first', 'back-in-parts'])(
    'is not found in %s',
    async (name) => {
      expect(await run(name)).toMatchObject({ status: 'ok', findings: [] });
    },
  );

  it.each([
    ['half-read', /uses onDevice\[128\].* 128 threads for 256 elements/],
    ['null-argument', /writes cells .* gave it a null pointer/],
    ['variable-argument', /gave it counts.*cudaGetSymbolAddress/],
    ['wraps-below-zero', /cells\[4,294,967,295\].*wraps round/],
  ])('%s is told by its cause', async (mistake, story) => {
    expect((await run(mistake)).findings[0].message).toMatch(story);
  });

  it.each(Object.entries(MISTAKES))('%s is %s', async (mistake, wanted) => {
    const isEndless = ['hangs', 'kernel-spins'].includes(mistake);
    const { status, findings } = await run(mistake, isEndless ? { budgetSeconds: 4 } : {});
    expect(`${status} ${findings[0]?.code}`, JSON.stringify(findings)).toBe(wanted);
    expect(findings[0].lines?.[0]).toBe(markOf(mistake));
    expect(findings.slice(1).filter(({ severity }) => severity !== 'note')).toEqual([]);
    if (process.platform === 'linux') await expect.poll(leftRunning).toEqual([]);
  });

  it('may be allowed', async () => {
    const { status, findings } = await run('reads-pinned', { allow: ['missing-synchronize'] });
    expect([status, findings[0].severity]).toEqual(['ok', 'warning']);
  });

  it('can be cancelled, and the engine goes on', async () => {
    const stop = new AbortController();
    const emit = ({ label }) => label === 'Running' && stop.abort();
    expect((await run('hangs', {}, { signal: stop.signal, emit })).status).toBe('cancelled');
    expect((await run('none')).status).toBe('ok');
  });
});
