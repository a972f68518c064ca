/** "Connect to a server" in the real window, against a real sshd and Slurm. */
import { spawnSync } from 'node:child_process';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeUnless } from '../support/needs';
import { startLink } from '../support/server/link';
import { startServer, whyNoServer } from '../support/server/server';
import { whyNoWindow } from '../support/window';
import { seriousViolations, shows, testWindow } from '../support/window-test';

async function connect(ui, host, { setup = '', srun = undefined } = {}) {
  if (!(await ui.page.getByRole('dialog').count())) await ui.menu('server');
  await ui.page.getByRole('combobox', { name: 'Server' }).fill(host);
  await ui.field('Run first').fill(setup);
  await ui.page.getByRole('checkbox', { name: /cluster/ }).setChecked(srun !== undefined);
  if (srun !== undefined) await ui.field('srun flags').fill(srun);
  await ui.button('Connect').click();
}

async function answer(ui, question, secret) {
  await shows(ui, '.login', question);
  await ui.page.getByLabel('Answer').fill(secret);
  await ui.button('Log in').click();
}

async function runsOnTheGpu(ui) {
  await ui.go('Monte Carlo pi');
  await ui.field('Samples').fill('1e4');
  await ui.run();
  await shows(ui, '.details', /7,856 hits/);
  await shows(ui, '.status-bar', /NVIDIA H.* · on a server\s*$/);
}

describeUnless(whyNoServer() ?? whyNoWindow(), 'a server from the window', () => {
  let server;
  beforeAll(async () => void (server = await startServer()));
  afterAll(() => server?.stop());
  afterEach(() => server.asRoot('scancel --name=rival'));

  it('relays the questions of ssh, stores no secret, and reconnects after a cut', async () => {
    const link = await startLink(server.port);
    onTestFinished(link.close);
    const ui = await testWindow({ env: server.laptop({ port: link.port, key: '' }) });
    await ui.button('Connect to a server').click();
    await expect
      .poll(() =>
        ui.page.locator('datalist option').evaluateAll((all) => all.map(({ value }) => value)),
      )
      .toEqual(['root', 'learner', 'newcomer', 'noisy', 'full', 'guarded', 'lab', 'login']);
    expect(await seriousViolations(ui)).toEqual([]);

    await connect(ui, 'guarded', { setup: server.withGpu() });
    await shows(ui, '.login', /key fingerprint is SHA256:/);
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.button('Yes').click();
    await answer(ui, /'s password:/, 'guess');
    await answer(ui, /That was not accepted/, server.password);
    await answer(ui, /\) Password:/, server.password);
    await shows(ui, '.server-advice', /NVRTC.*module load cuda/);
    await ui.button('Done').click();
    await runsOnTheGpu(ui);
    expect(await ui.page.locator('body').innerText()).not.toMatch(/guarded/);

    link.cut();
    await shows(ui, '.notice', /The connection to the server was cut/);
    await expect.poll(server.leftovers).toBe('');
    await ui.button('Reconnect').click();
    await answer(ui, /'s password:/, server.password);
    await answer(ui, /\) Password:/, server.password);
    await shows(ui, '.status-bar', /on a server\s*$/);

    await ui.close();
    await expect.poll(server.leftovers).toBe('');
    const filesWith = (text) =>
      spawnSync('grep', ['-rlF', text, ui.home], { encoding: 'utf8' }).stdout;
    expect([filesWith(server.password), filesWith('guarded')]).toEqual([
      '',
      `${ui.home}/server.json\n`,
    ]);
  });

  it("explains faults, waits in Slurm's queue, and gives an idle job back", async () => {
    const ui = await testWindow({ env: { ...server.laptop(), WARPSCOPE_IDLE_SECONDS: '3' } });
    await connect(ui, '-oProxyCommand=true');
    await shows(ui, 'dialog', /is no name of a server/);
    await connect(ui, 'full');
    await shows(ui, 'dialog', /Your home folder on the server is full/);
    await connect(ui, 'guarded');
    await ui.button('Cancel', ui.page.locator('.login')).click();
    await shows(ui, 'dialog', /The login was cancelled/);

    const jobs = () => server.asRoot('squeue --noheader --name=warpscope --format=%T');
    await server.asRoot("sbatch -J rival -o /dev/null -c 3 --wrap 'sleep 600'");
    await expect.poll(() => server.asRoot('squeue -h -n rival -o %T')).toBe('RUNNING');
    const cluster = { setup: server.withGpu(), srun: '-p teaching' };
    await connect(ui, 'noisy', cluster);
    await shows(ui, 'dialog', /Waiting in Slurm's queue \(Resources/);
    await ui.button('Leave the queue').click();
    await expect.poll(jobs).toBe('');

    await connect(ui, 'noisy', cluster);
    await ui.button('Close').click();
    await shows(ui, '.status-bar', /Waiting in Slurm's queue/);
    await server.asRoot('scancel --name=rival');
    await shows(ui, '.status-bar', /NVIDIA H.*from the next run/);
    await expect.poll(jobs).toBe('');

    // Changing a control takes no job, and Run does.
    await ui.go('Monte Carlo pi');
    await ui.field('Samples').fill('1e4');
    expect(await jobs()).toBe('');
    await ui.button('Run', ui.page.locator('.controls')).click();
    await shows(ui, '.details', /7,856 hits/);

    await ui.menu('server');
    await ui.button('Disconnect').click();
    await shows(ui, '.status-bar', /engine ready/);
    await expect.poll(server.leftovers).toBe('');
  });
});
