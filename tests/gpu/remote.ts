/** The self-contained engine over its standard streams, and the notebook's cells, on a real card. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { quote } from 'shlex';
import { testCli } from '../support/cli';
import { fillThat, template } from '../support/kernels';
import { APP, codes, testLab } from '../support/lab';
import { runNotebook } from '../support/notebook';
import { withoutNetwork } from '../support/server/engine';

function builtEngine() {
  const folder = process.env.WARPSCOPE_SERVER_ENGINE ?? path.join(APP, 'server-engine');
  assert.ok(existsSync(folder), 'This part needs the engine that "npm run build:server" makes.');
  return folder;
}

/** The server's account has none of our environment, so it is told where the toolkit and the card are. */
const SETUP = ['WARPSCOPE_TOOLKIT', 'CUDA_HOME', 'LD_LIBRARY_PATH', 'CUDA_VISIBLE_DEVICES']
  .filter((name) => process.env[name] !== undefined)
  .map((name) => `export ${name}=${quote(process.env[name])};`)
  .join(' ');

const own = (experiment, source, params = {}) => ({
  experiment,
  params,
  kernel: { source },
  variants: ['custom'],
});

function onServer(name, test) {
  it(name, async () => {
    const lab = testLab('gpu', withoutNetwork(builtEngine()));
    lab.servers.use({ host: 'server', setup: SETUP });
    await test(
      lab,
      async (request) =>
        (await lab.snapshot(request, { trustKernel: true, budgetSeconds: 2 })).runs[0],
    ).finally(lab.stop);
  });
}

export function server(local) {
  onServer('gives the answers that this build gives, with times', async (lab) => {
    for (const [experiment, params] of [
      ['pi', { samples: 1e6 }],
      ['matmul', { size: 300 }],
    ]) {
      const [there, here] = [
        await lab.time(experiment, params, ['naive', 'tuned']),
        await local.check(experiment, params, ['naive', 'tuned']),
      ];
      assert.deepEqual(
        there.map(({ result }) => result),
        here.map(({ result }) => result),
      );
      assert.ok(there.every(({ ranOn, timing }) => ranOn === 'gpu' && timing.kernelMs.median > 0));
    }
  });

  onServer("carries a kernel's printf as text", async (_, runOf) => {
    const run = await runOf(own('fill', fillThat('printf("Content-Length: 2\\r\\n\\r\\n{}");')));
    assert.equal(run.status, 'ok');
    assert.match(run.printed, /Content-Length: 2/);
  });

  onServer('starts another engine after a kernel has crashed the GPU', async (_, runOf) => {
    assert.equal((await runOf(own('fill', fillThat('*(volatile int*)8 = 1;')))).status, 'failed');
    assert.equal((await runOf(own('fill', template('fill')))).status, 'ok');
  });

  onServer("joins this computer's replay to the card's run", async (lab, runOf) => {
    const source = readFileSync('tests/kernels/second-barrier.cu', 'utf8');
    const run = await runOf(own('matmul', source, { size: 256 }));
    assert.equal(run.ranOn, 'gpu');
    assert.ok(codes(run).includes((await lab.describe()).clang ? 'data-race' : 'no-clang'));
  });
}

export function notebook() {
  it("its cells make a snapshot with the card's times, which verify accepts", async () => {
    const cli = testCli({ env: { WARPSCOPE_SERVER_ENGINE: builtEngine() } });
    const kernel = path.resolve('tests/kernels/second-barrier.fixed.cu');
    await cli.run('run matmul --size 256 --out here.warpscope --kernel', kernel);
    await cli.run('export here.warpscope --out it.ipynb');
    const { status, printed, snapshot, file } = runNotebook(path.join(cli.cwd, 'it.ipynb'));
    assert.equal(status, 0, printed);
    const run = snapshot.runs.find(({ variant }) => variant === 'custom');
    assert.deepEqual([run.status, run.ranOn, run.timing.kernelMs.median > 0], ['ok', 'gpu', true]);
    assert.equal((await cli.run('verify', file)).status, 0);
  });
}
