import { expect, it } from 'vitest';
import { testLesson, tryLesson } from '#common/grading/try-lesson';
import { reasonsOf } from '#common/judging/lesson-goals';
import { courseOf } from '#common/views/course';
import { whyNoPrograms } from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { WITHOUT_NVRTC } from '../support/kernels';
import { describeUnless } from '../support/needs';

const shared = sharedLab(WITHOUT_NVRTC);
const { lab } = shared;
const course = courseOf(await lab.lessons(), { requests: {}, problems: {} });
const names = course.map(({ lesson }) => lesson.name);

const trialOf = (name) => ({
  ...course[names.indexOf(name)],
  lab,
  signal: new AbortController().signal,
});

it('the course has its lessons in the order in which they build on each other', () => {
  expect(names).toEqual([
    ...['one-thread-one-cell', 'many-blocks', 'guard', 'launch', 'copies', 'honest-timing'],
    ...['coalescing', 'barriers', 'atomics', 'bank-conflicts', 'tree', 'tiles'],
  ]);
});

it('the course leads to every preset about a mistake, and to none that is missing', async () => {
  const presets = (await lab.listPresets()).items.map(({ preset }) => preset.name);
  const linked = course.flatMap(({ lesson }) => lesson.presets ?? []);
  expect(presets).toEqual(expect.arrayContaining(linked));
  expect(linked).toEqual(
    expect.arrayContaining(presets.filter((name) => name.startsWith('lesson-'))),
  );
});

const linesIn = (task) => (task.match(/\*\*lines? [^*]+\*\*/g) ?? []).join().match(/\d+/g) ?? [];

it.each(course.map(({ lesson }) => lesson).filter(({ task }) => linesIn(task).length > 0))(
  'the task of $name points only at lines that its solution changes',
  ({ task, start, solution }) => {
    for (const line of linesIn(task).map((number) => start.split('\n')[number - 1])) {
      expect(line).toBeTypeOf('string');
      expect(solution.split('\n')).not.toContain(line);
    }
  },
);

describeUnless(await whyNoPrograms(shared), 'a lesson', () => {
  it.each(names)('%s: its start fails for its reason, and its solution passes', async (name) => {
    expect(await testLesson(trialOf(name))).toEqual({
      verdict: 'ok',
      text: expect.stringContaining('solution.cu passes'),
    });
  });

  it('cannot meet a limit on costs with a launch of which only a part was counted', async () => {
    const trial = trialOf('guard');
    const cases = [{ params: { size: 8192 } }];
    const lesson = { ...trial.lesson, cases, atMost: { sectors: 100_000 } };
    const { goals } = await tryLesson({ ...trial, lesson }, lesson.solution);
    expect(reasonsOf(goals)).toMatchObject([{ message: expect.stringMatching(/too large/) }]);
  });

  it.each([
    ['many-blocks', 'a fixed block size', /blockDim\../g, '4', 'out-of-bounds'],
    ['guard', 'a guard of the rows alone', ' || col >= cols', '', 'out-of-bounds'],
    ['guard', 'a guard of the columns alone', 'row >= rows || ', '', 'out-of-bounds'],
    [
      'guard',
      'a guard of the flat index',
      /row >= .*cols/,
      'row * cols + col >= rows * cols',
      'same-value-race',
    ],
    ['launch', 'leaving out the brackets', /\((\w+ \+ 3)\)/g, '$1', 'too-costly'],
    ['launch', 'leaving out one pair of them', '(rows + 3)', 'rows + 3', 'too-costly'],
    ['launch', 'a fixed grid', /grid\(\(.*/, 'grid(32, 32);', 'unwritten-cells'],
    ['copies', 'the copy back alone', /cudaMemcpy\(gpuB.*/, '', 'uninitialized-read'],
    ['honest-timing', 'leaving out the launch', /add<<<.*/, '', 'not-printed'],
    [
      'barriers',
      'doing without the tile',
      'tile[x][y]',
      'in[(top + x) * cols + left + y]',
      'uncoalesced-access',
    ],
    ['bank-conflicts', 'padding by an even number', '[33]', '[34]', 'bank-conflicts'],
    [
      'tree',
      'an atomic for each thread',
      /if \(t == 0\).*/,
      'if (i < n) atomicAdd(sum, in[i]);',
      'atomic-contention',
    ],
    ['tiles', 'one barrier of the two', /.*Nobody is still.*/, '', 'data-race'],
  ])('%s is not passed by %s', async (name, _, from, to, code) => {
    const trial = trialOf(name);
    const { goals } = await tryLesson(trial, trial.lesson.solution.replace(from, to));
    expect(reasonsOf(goals).map((reason) => reason.code)).toContain(code);
  });
});
