/** The kernels of tests/kernels/right. Each file's name starts with its experiment. */
import { readdirSync, readFileSync } from 'node:fs';
import { runOwn } from './kernels';

const FOLDER = 'tests/kernels/right';

/** No size is a multiple of a block, so that every guard is needed. */
const PARAMS = {
  fill: { rows: 21, cols: 37, block: '16x16', value: 0x12345678 },
  add: { rows: 21, cols: 37, block: '16x16', type: 'float32' },
  matmul: { m: 18, n: 35, k: 70, block: '16x16' },
  pi: { samples: 333 },
};

export const rightKernels = () =>
  readdirSync(FOLDER).map((name) => ({ name, source: readFileSync(`${FOLDER}/${name}`, 'utf8') }));

export async function runRightKernel(lab, { name, source }) {
  const [experiment] = name.split('-');
  const options = { untimed: true, budgetSeconds: 60 };
  return (await runOwn(lab, experiment, source, { params: PARAMS[experiment] }, options))[0];
}

const BARRIER = /^ *(__sync(threads|warp)|__threadfence(_block)?|\w+\.sync|cg::sync)\(\w*\);$/;
const GUARD = /^ *if \(.*\) (return|continue);$/;

/** The kernel without each of its barriers, fences and guards in turn. One with a comment is spared. */
export const withOneLineDeleted = ({ name, source }) =>
  source.split('\n').flatMap((text, index, lines) => {
    const kind = BARRIER.test(text) ? 'barrier' : GUARD.test(text) ? 'guard' : undefined;
    const without = lines.map((each, at) => (at === index ? '' : each)).join('\n');
    return kind ? [{ name, kind, line: index + 1, source: without }] : [];
  });
