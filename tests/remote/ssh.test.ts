/** The command line against a real sshd. The server's accounts have no Node.js and no compiler. */
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { snapshotFrom } from '#common/files/snapshot';
import { testCli } from '../support/cli';
import { codes, scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { descendantsOf } from '../support/processes';
import { startLink } from '../support/server/link';
import { whyNoCompilers } from '../support/server/needs';
import { startServer, whyNoServer } from '../support/server/server';
import { ALL_OK, statusesIn, SWEEP, TWO_KEPT } from '../support/server/sweep';

const RACE = 'run matmul --size 64 --block 16x16 --variant custom --json --kernel';
const kernel = (name) => path.resolve(`tests/kernels/${name}.cu`);

describeUnless(whyNoServer() ?? (await whyNoCompilers()), 'a server over ssh', () => {
  let server;
  beforeAll(async () => (server = await startServer()));
  afterAll(() => server?.stop());
  afterEach(() => expect.poll(server.leftovers).toBe(''));

  const laptop = (how = {}, env = {}) => testCli({ env: { ...server.laptop(how), ...env } });

  /** A sweep that is held at its third point, through a link that the test controls. */
  async function heldSweep(env = {}) {
    const [hold, link] = await Promise.all([server.hold(), startLink(server.port)]);
    onTestFinished(link.close);
    const sweep = laptop(link, env).start(SWEEP, '--host', 'learner', '--setup', hold.setup);
    return { hold, link, sweep, engine: await hold.reached() };
  }

  it('is set up on first use, by two laptops at once, and never again', async () => {
    expect(await server.asRoot('runuser -l newcomer -c "node -v || cc -v || echo bare"')).toBe(
      'bare',
    );
    const firsts = await Promise.all([1, 2].map(() => laptop().run(SWEEP, '--host', 'newcomer')));
    expect(firsts.map(statusesIn)).toEqual([ALL_OK, ALL_OK]);
    expect(firsts.map(({ stderr }) => stderr).join()).toMatch(/Setting up the server/);
    expect(await server.asRoot('ls ~newcomer/.cache/warpscope/engines')).toMatch(
      /^app-\w+\nruntime-\w+$/,
    );

    const again = await laptop().run(SWEEP, '--host', 'newcomer');
    expect(again.stderr).toMatch(/^The server offers no GPU\. On a cluster, ask Slurm.*\n$/);
    const here = await laptop().json(SWEEP);
    const results = ({ runs }) => runs.map(({ result }) => result);
    expect(results(snapshotFrom(JSON.parse(again.stdout)))).toEqual(results(here));
  });

  it("names the server's GPU in the snapshot, and not the server", async () => {
    const cli = laptop();
    const there = ['--host', 'learner', '--setup', server.withGpu()];
    const { status, stdout } = await cli.run(
      'run fill --variant flat --device gpu --json',
      ...there,
    );
    const { machine, runs } = JSON.parse(stdout);
    expect([status, machine.gpu.name, runs[0].ranOn]).toEqual([
      0,
      expect.stringMatching(/^NVIDIA/),
      'gpu',
    ]);
    expect(stdout).not.toMatch(/learner|127\.0\.0\.1|localhost|cluster|\/run\/site/);
    expect((await cli.json('devices', ...there)).gpus).toEqual([machine.gpu]);
    expect(JSON.stringify(await cli.json('history'))).toContain(machine.gpu.name);
  });

  it('explains a missing NVRTC, and a set-up command that fails', async () => {
    const there = [kernel('second-barrier.fixed'), '--host', 'learner', '--setup'];
    const { stdout, stderr } = await laptop().run(RACE, ...there, server.withGpu());
    const [run] = JSON.parse(stdout).runs;
    expect([run.status, run.findings[0].message]).toEqual([
      'unavailable',
      expect.stringMatching(/^NVRTC.*"module load cuda".*--setup/),
    ]);
    expect(stderr).toMatch(/On the server, NVRTC/);
    expect(await laptop().run('devices --host learner --setup', 'module load cuda')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^The set-up command failed.*module: command not found\n$/),
    });
  });

  it("judges a kernel by the server's GPU and the laptop's replay", async () => {
    const there = ['--host', 'learner', '--setup', `${server.withGpu()}; ${server.withNvrtc}`];
    const runOf = async (name) => (await laptop().json(RACE, kernel(name), ...there)).runs[0];
    const racy = await runOf('second-barrier');
    expect(racy).toMatchObject({ status: 'wrong', ranOn: 'gpu' });
    expect([racy.findings[0].code, racy.findings[0].lines.includes(13), racy.timing]).toEqual([
      'data-race',
      true,
      undefined,
    ]);
    const mended = await runOf('second-barrier.fixed');
    expect(mended).toMatchObject({ status: 'ok', ranOn: 'gpu', timing: {} });
    expect([codes(mended).includes('no-clang'), mended.costs.length > 0]).toEqual([false, true]);
  });

  it('replays a program on the laptop, and asks the server to run it for real', async () => {
    const cli = laptop();
    writeFileSync(path.join(cli.cwd, 'main.cu'), 'int main() { printf("replayed"); }\n');
    const { machine, runs } = await cli.json(
      'check main.cu --host learner --setup',
      server.withGpu(),
    );
    expect([machine.gpu.name, runs[0].program.stdout, codes(runs[0])]).toEqual([
      expect.stringMatching(/^NVIDIA/),
      'replayed',
      ['no-nvcc'],
    ]);
  });

  it('replays on the laptop what the server can neither launch nor replay', async () => {
    const { runs } = await laptop().json(RACE, kernel('second-barrier'), '--host', 'learner');
    expect([runs[0].ranOn, codes(runs[0])[0]]).toEqual(['replay', 'data-race']);
  });

  it('is not put off by a greeting, or by start-up files that print', async () => {
    const sweep = await laptop().run(SWEEP, '--host', 'noisy', '--setup', 'echo loaded');
    expect(statusesIn(sweep)).toEqual(ALL_OK);
    expect(sweep.stderr).not.toMatch(/Welcome|quota|warning|loaded/);
  });

  it('says that a password was wrong', async () => {
    const helper = path.join(scratch(), 'askpass');
    const answering = (password) => {
      writeFileSync(helper, `#!/bin/sh\necho ${password}\n`, { mode: 0o700 });
      return laptop({}, { SSH_ASKPASS: helper, SSH_ASKPASS_REQUIRE: 'force' });
    };
    expect(await answering('guess').run('devices --host guarded')).toMatchObject({
      status: 1,
      stderr: 'The server refused the login. Check the user name, and the password, code or key.\n',
    });
    expect((await answering(server.password).run('devices --host guarded')).status).toBe(0);
  });

  it('sends nothing to a server whose key has changed', async () => {
    const { status, stderr } = await laptop({ key: server.anotherKey() }).run(
      'devices --host full',
    );
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^The server's key is not the one/),
    ]);
    expect(await server.asRoot('ls -A ~full')).toBe('');
  });

  it('says that the home folder is full, and leaves nothing in it', async () => {
    const { status, stderr } = await laptop().run('devices --host full');
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/Your home folder on the server is full/),
    ]);
    expect(await server.asRoot('ls -A ~full/.cache/warpscope/engines')).toBe('');
  });

  it('lets no host or flag become code', async () => {
    const cli = laptop();
    const mark = path.join(cli.cwd, 'ran');
    for (const host of [`-oProxyCommand=touch ${mark}`, `learner;touch ${mark}`, '$(id)', 'me@-F'])
      expect(await cli.run('devices', `--host=${host}`)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/^--host: .* is no name of a server/),
      });
    expect(existsSync(mark)).toBe(false);
    const flag = "--comment='$(touch ~/ran); touch ~/ran'";
    expect((await cli.run('devices --host learner --srun', flag)).status).toBe(0);
    expect(await server.asRoot('ls ~learner')).toBe('');
  });

  it('fails only the run that crashes its engine, without logging in again', async () => {
    const { link, sweep, engine } = await heldSweep();
    link.setDown(true);
    await server.asRoot(`kill -SEGV ${engine.pid}`);
    expect(statusesIn(await sweep.done)).toEqual(['ok', 'ok', 'failed', 'ok', 'ok']);
  });

  it('connects again after a cut, and does the rest', async () => {
    const { hold, link, sweep } = await heldSweep();
    link.cut();
    await hold.reached();
    await hold.release();
    const done = await sweep.done;
    expect([done.status, statusesIn(done)]).toEqual([0, ALL_OK]);
    expect(done.stderr).toMatch(/The connection to the server was cut\. Trying again/);
  });

  it('keeps the finished runs when the server stays out of reach', async () => {
    const { link, sweep } = await heldSweep({ WARPSCOPE_SILENCE_SECONDS: '8' });
    link.setDown(true);
    link.silence();
    const done = await sweep.done;
    expect([done.status, statusesIn(done)]).toEqual([1, TWO_KEPT]);
    expect(done.stderr).toMatch(/The server has stopped answering\.[^]*finished have been kept/);
    expect(codes(JSON.parse(done.stdout).runs[2])).toEqual(['server-lost']);
  });

  it('ends its engine while the laptop sleeps, which carries on when it wakes', async () => {
    const { hold, sweep } = await heldSweep({ WARPSCOPE_SILENCE_SECONDS: '8' });
    const sleepers = [sweep.child.pid, ...descendantsOf(sweep.child.pid)];
    sleepers.forEach((pid) => process.kill(pid, 'SIGSTOP'));
    try {
      await expect.poll(server.leftovers).toBe('');
      await hold.release();
    } finally {
      sleepers.forEach((pid) => process.kill(pid, 'SIGCONT'));
    }
    const done = await sweep.done;
    expect([statusesIn(done), done.stderr]).toEqual([
      ALL_OK,
      expect.stringMatching(/This computer was asleep/),
    ]);
  });

  it('hands over what it has at Ctrl-C', async () => {
    const { sweep } = await heldSweep();
    sweep.child.kill('SIGINT');
    const done = await sweep.done;
    expect([done.status, statusesIn(done)]).toEqual([130, TWO_KEPT]);
  });
});
