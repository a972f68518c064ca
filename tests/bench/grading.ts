/** A class of different solutions of matmul, through the real command. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { range, sum } from '#common/base/collections';
import { bytes, count, duration, times } from '#common/base/format';
import { testCli } from '../support/cli';
import { CLASS, pointsOf, zipOf } from '../support/made-up-class';
import { processesOf, residentBytes } from '../support/processes';
import { atMost } from './report';

const CLASS_SIZE = 200;
const named = (...students) =>
  students.map((name) => CLASS.find(({ student }) => student === name));
const USUAL = named(
  'Zoë Tiled',
  'Plain',
  'Zoë Tiled',
  'Racy',
  'Plain',
  'Square',
  'Unguarded',
  'Idle',
);
const RARE = named('Endless', 'Slow', 'Including', 'Crashing');

const modelOf = (index) =>
  index % 25 === 0 ? RARE[(index / 25) % RARE.length] : USUAL[index % USUAL.length];

function residentOf(pid) {
  try {
    return residentBytes(pid);
  } catch {
    return 0;
  }
}

/** The memory is that of all its processes together, with shared pages counted in each. */
async function graded(models, env = {}) {
  const cli = testCli({ env });
  const files = models.map(({ source }, index) => [
    `student-${index}.cu`,
    `${source}\nconstexpr int student = ${index};\n`,
  ]);
  writeFileSync(path.join(cli.cwd, 'class.zip'), zipOf(Object.fromEntries(files)));
  const start = performance.now();
  let [mostBytes, isRunning] = [0, true];
  const done = cli
    .run('grade matmul class.zip --device cpu --json')
    .finally(() => (isRunning = false));
  for (; isRunning; await pause(250))
    mostBytes = Math.max(mostBytes, sum(processesOf(cli.home).map(residentOf)));
  const ms = performance.now() - start;
  const scores = JSON.parse((await done).stdout).submissions.map(({ score }) => score);
  if (scores.join() !== models.map(pointsOf).join()) throw new Error('Some marks are wrong.');
  return { ms, mostBytes };
}

export async function* grading() {
  const alone = await graded(named('Exploding'), { WARPSCOPE_THREADS: '1' });
  yield atMost('memory for one upload that blows up the compiler', alone.mostBytes, 768e6, bytes);
  const small = await graded(range(CLASS_SIZE).map(modelOf), { WARPSCOPE_THREADS: '2' });
  yield atMost(`grading ${CLASS_SIZE} solutions of matmul`, small.ms, 180_000, duration);
  const large = await graded(range(10 * CLASS_SIZE).map(modelOf), { WARPSCOPE_THREADS: '2' });
  yield atMost(
    `memory for ${count(10 * CLASS_SIZE)} (${bytes(large.mostBytes)}, in ${duration(large.ms)}), over that for ${CLASS_SIZE}`,
    large.mostBytes / small.mostBytes,
    1.25,
    times,
  );
}
