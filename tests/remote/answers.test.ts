/** A server that is of another version, or that sends what no engine would. Its `ssh` is only a shell here. */
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { APP, scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { packTestEngine, withoutNetwork } from '../support/server/engine';

const RUN = 'run fill --variant cpu-tuned --host server';

/** A laptop whose engine for servers has been changed. */
function laptopWith(change) {
  const app = scratch();
  cpSync(APP, app, {
    recursive: true,
    filter: (file) => !/renderer|raster|server-engine/.test(file),
  });
  change(app);
  return testCli({ env: withoutNetwork(packTestEngine({ app, withRuntime: false })) });
}

const whySkipped =
  process.platform === 'linux' && process.arch === 'x64'
    ? undefined
    : 'These need Linux on x86-64.';

describeUnless(whySkipped, "a server's answers", () => {
  it('are refused from another version', async () => {
    const cli = laptopWith((app) => {
      const file = path.join(app, 'relay.cjs');
      writeFileSync(file, readFileSync(file, 'utf8').replace(/^var version\d* = "/m, '$&9'));
    });
    expect(await cli.run(RUN)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/The server's engine does not fit\. It is version "9/),
    });
  });

  it('are checked as a file is, and nothing of a damaged one is kept', async () => {
    const cli = laptopWith((app) =>
      appendFileSync(
        path.join(app, 'engine.cjs'),
        `const honest = process.send.bind(process);
         process.send = (message, ...rest) => {
           if (message.event?.final) new Function('run', process.env.DAMAGE)(message.event.run);
           return honest(message, ...rest);
         };`,
      ),
    );
    for (const [damage, place] of [
      ['run.timing.kernelMs.median = -1', /run\.timing\.kernelMs\.median/],
      ['run.picture.value = "AAAA"', /The heatmap is damaged/],
      ['run.at = [7]', /no point of the sweep/],
      ['run.status = "pending"', /no ending/],
    ]) {
      const { status, stdout, stderr } = await cli.run(
        RUN,
        '--json',
        '--setup',
        `export DAMAGE='${damage}'`,
      );
      expect([status, JSON.parse(stdout).runs[0].status]).toEqual([1, 'cancelled']);
      expect(stderr).toMatch(/The server sent a damaged answer/);
      expect(stderr).toMatch(place);
    }
  });

  it('say so when there is no ssh', async () => {
    const env = {
      ...withoutNetwork(packTestEngine({ withRuntime: false })),
      WARPSCOPE_SSH: 'no-such-ssh',
    };
    expect((await testCli({ env }).run(RUN)).stderr).toMatch(/^"no-such-ssh" could not be started/);
  });
});
