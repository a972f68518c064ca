/** The command line against a real Slurm with one node of three CPUs, behind a real sshd. */
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { describeUnless } from '../support/needs';
import { whyNoCompilers } from '../support/server/needs';
import { startServer, whyNoServer } from '../support/server/server';
import { ALL_OK, statusesIn, SWEEP, TWO_KEPT } from '../support/server/sweep';

describeUnless(whyNoServer() ?? (await whyNoCompilers()), 'a cluster with Slurm', () => {
  let server;
  beforeAll(async () => (server = await startServer()));
  afterAll(() => server?.stop());
  afterEach(async () => {
    await server.asRoot('scancel --name=rival');
    await expect.poll(server.leftovers).toBe('');
  });

  const start = (words, ...more) =>
    testCli({ env: server.laptop() }).start(
      words,
      '--host',
      'learner',
      '--srun',
      '-p teaching',
      ...more,
    );
  const queue = () => server.asRoot('squeue --noheader --name=warpscope --format=%T');
  const startRival = (flags) =>
    server.asRoot(`sbatch --job-name=rival --output=/dev/null ${flags} --wrap 'sleep 600'`);
  async function occupy(cpus) {
    await startRival(`--cpus-per-task=${cpus}`);
    await expect.poll(() => server.asRoot('squeue -h -n rival -o %T')).toBe('RUNNING');
  }

  it('runs the engine in a job, which ends well', async () => {
    const hold = await server.hold();
    const sweep = start(SWEEP, '--setup', hold.setup);
    const { job } = await hold.reached();
    expect(await queue()).toBe('RUNNING');
    await hold.release();
    expect(statusesIn(await sweep.done)).toEqual(ALL_OK);
    await expect.poll(() => server.asRoot(`squeue -h -t all -j ${job} -o %T`)).toBe('COMPLETED');
  });

  it("shows the queue's reason and the laptop's findings, and leaves the queue at Ctrl-C", async () => {
    await occupy(3);
    const kernel = path.resolve('tests/kernels/second-barrier.cu');
    const waiting = start('run matmul --size 64 --block 16x16 --json', '--kernel', kernel);
    await expect
      .poll(() => waiting.output.stderr)
      .toMatch(/Waiting in Slurm's queue \(Resources: /);
    await expect.poll(() => waiting.output.stderr).toMatch(/Found on this computer: .*tile/);
    expect(await queue()).toBe('PENDING');
    waiting.child.kill('SIGINT');
    const done = await waiting.done;
    expect([done.status, statusesIn(done), await queue()]).toEqual([130, ['wrong'], '']);
  });

  it('starts when its turn comes', async () => {
    await occupy(3);
    const waiting = start(SWEEP);
    await expect.poll(queue).toBe('PENDING');
    await server.asRoot('scancel --name=rival');
    expect(statusesIn(await waiting.done)).toEqual(ALL_OK);
  });

  it("passes on Slurm's refusal", async () => {
    expect(await start('devices', '--srun', '-p nowhere').done).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Slurm did not start the job\. It said: .*nvalid partition/),
    });
  });

  it('spreads a sweep over jobs, and waits for none that is still queued', async () => {
    const [hold] = await Promise.all([server.hold(), occupy(1)]);
    const sweep = start(
      SWEEP.replace('1,2,3,4,5', '3,3,3,1,2'),
      '--jobs',
      '3',
      '--setup',
      hold.setup,
    );
    await expect
      .poll(async () => (await queue()).split('\n').sort())
      .toEqual(['PENDING', 'RUNNING', 'RUNNING']);
    await expect.poll(() => server.asRoot("pgrep -cf '[e]ngine.cjs'")).toBe('2');
    await hold.release();
    const done = await sweep.done;
    expect(statusesIn(done)).toEqual(ALL_OK);
    expect(
      JSON.parse(done.stdout)
        .runs.map(({ params }) => params.seed)
        .join(),
    ).toBe('3,3,3,1,2');
  });

  it('grades a class in several jobs, and gives no mark without a server', async () => {
    const files = ['second-barrier', 'second-barrier.fixed'].map((name) =>
      path.resolve(`tests/kernels/${name}.cu`),
    );
    const setup = `${server.withGpu()}; ${server.withNvrtc}`;
    const grade = (...more) => start('grade matmul --json --jobs 2', '--setup', ...more).done;
    const [racy, mended] = JSON.parse((await grade(setup, ...files)).stdout).submissions;
    expect([racy.score < racy.maxScore, mended.score]).toEqual([true, mended.maxScore]);
    expect(await grade('false', ...files)).toMatchObject({ status: 1, stdout: '' });
  });

  it('does again the work of a job that is pre-empted, and of one that times out', async () => {
    const hold = await server.hold();
    const sweep = start(SWEEP, '--setup', hold.setup);
    await hold.reached();
    await startRival('--partition=urgent --cpus-per-task=3');
    await expect.poll(() => sweep.output.stderr).toMatch(/Slurm took the job away/);
    await server.asRoot('scancel --name=rival');

    const { job } = await hold.reached();
    await server.asRoot(`scontrol update JobId=${job} EndTime=now+1`);
    await hold.reached();
    await hold.release();
    const done = await sweep.done;
    expect([done.status, statusesIn(done)]).toEqual([0, ALL_OK]);
    expect(done.stderr).toMatch(/The Slurm job reached its time limit/);
  });

  it('never puts two kinds of GPU into one snapshot', async () => {
    const hold = await server.hold();
    const sweep = start(SWEEP, '--setup', `${hold.setup}; ${server.withGpu('mixed')}`);
    const { job } = await hold.reached();
    await server.asRoot(`scancel ${job}`);
    const done = await sweep.done;
    expect([done.status, statusesIn(done)]).toEqual([1, TWO_KEPT]);
    expect(JSON.parse(done.stdout).machine.gpu.name).toMatch(new RegExp(`no\\. ${job}$`));
    expect(done.stderr).toMatch(/another kind of GPU.*never ranked as one/);
  });

  it('leaves no job when the command is killed', async () => {
    const hold = await server.hold();
    const sweep = start(SWEEP, '--setup', hold.setup);
    await hold.reached();
    sweep.child.kill('SIGKILL');
    await expect.poll(queue).toBe('');
  });
});
