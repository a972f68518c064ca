/** How an engine ends when its host goes. An orderly exit beside a working thread corrupts the heap. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, it } from 'vitest';
import { APP } from '../support/lab';

/** Its first job on the worker thread never ends. */
const STUCK = `const { dlopen } = process;
process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  const describeCuda = () => (process.send('working'), new Promise(() => undefined));
  module.exports = { ...module.exports, describeCuda };
};`;

async function endingOf(execArgv, question) {
  const engine = fork(path.join(APP, 'engine.cjs'), { execArgv });
  engine.send({ id: 1, call: question });
  await once(engine, 'message');
  engine.disconnect();
  const [code] = await once(engine, 'exit');
  return code === 0 ? 'orderly' : 'at once';
}

it('ends at once while the addon works, and in order when it is idle', async () => {
  const stuck = ['--import', `data:text/javascript,${encodeURIComponent(STUCK)}`];
  expect(await endingOf(stuck, 'describe')).toBe('at once');
  expect(await endingOf([], 'describe')).toBe('orderly');
});
