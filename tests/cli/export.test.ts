/** `export` gives what was asked for, or says why it cannot. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { recording, recordingFile } from '../support/fixtures';
import { template, WITH_KERNELS } from '../support/kernels';
import { CLI } from '../support/lab';
import { describeUnless } from '../support/needs';
import { execute, isInstalled } from '../support/programs';

const cli = testCli({ env: { CUDA_VISIBLE_DEVICES: '' } });

/** A textbook's snapshot with one more run, of a kernel of the user's own. */
function handedIn(experiment, source, name = `${experiment}.warpscope`) {
  const snapshot = recording(`textbook-${experiment}`);
  const naive = snapshot.runs.find(({ variant }) => variant === 'naive');
  snapshot.request = { ...snapshot.request, variants: ['naive', 'custom'], kernel: { source } };
  snapshot.runs = [naive, { ...naive, variant: 'custom' }];
  writeFileSync(path.join(cli.cwd, name), JSON.stringify(snapshot));
  return name;
}

it("draws a student's own kernel unless another variant is named", async () => {
  const file = handedIn('fill', template('fill'));
  expect((await cli.run('export --format svg', file)).stdout).toContain('The output of custom');
  expect((await cli.run('export --format svg --variant naive', file)).stdout).toContain(
    'The output of naive',
  );
});

it.each([
  ['--chart timeline --variant cpu-tuned', /no timeline of cpu-tuned/],
  ['--layer warp --variant cpu-tuned', /"warp" is not a layer of the heatmap of cpu-tuned/],
])('puts nothing else in the place of %s', async (flags, message) => {
  const outcome = await cli.run(`export --format svg ${flags}`, recordingFile('textbook-matmul'));
  expect(outcome).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

it("prints a kernel without a terminal's controls, and saves it exactly", async () => {
  const source = `// \x1b]0;title\x07 \u202e\r\n\t${template('fill')}`;
  const file = handedIn('fill', source);
  expect((await cli.run('export --format kernel', file)).stdout).toBe(
    `// \ufffd]0;title\ufffd \ufffd\r\n\t${template('fill')}`,
  );
  await cli.run('export --format kernel --out exact.cu', file);
  expect(readFileSync(path.join(cli.cwd, 'exact.cu'), 'utf8')).toBe(source);
});

describeUnless(isInstalled('bash') ? undefined : 'bash is not on the PATH.', 'a command', () => {
  it('saves the kernel that it then runs', async () => {
    const file = handedIn('fill', template('fill'), "Ann's $file.warpscope");
    const { stdout: command } = await cli.run('export --format command', file);
    // The second half only prints the file that it was given.
    const warpscope = `warpscope() { if [ $1 = export ]; then "${process.execPath}" "${CLI}" "$@"; else cat "\${@: -1}"; fi; }`;
    const { stdout } = await execute('bash', ['-c', `${warpscope}; ${command}`], {
      cwd: cli.cwd,
      env: { ...process.env, WARPSCOPE_HOME: cli.home },
    });
    expect(stdout).toBe(template('fill'));
  });
});

describeUnless(isInstalled('nvcc') ? undefined : 'nvcc is not on the PATH.', 'a program', () => {
  const SHARED = {
    add: '#define SHARED_BYTES 8 * 4\n',
    matmul: 'constexpr int SHARED_BYTES = 8;\n',
  };

  it.each(WITH_KERNELS)("of a student's %s has their kernel, and compiles", async (experiment) => {
    const source = (SHARED[experiment] ?? '') + template(experiment);
    const program = path.join(cli.cwd, `${experiment}.cu`);
    await cli.run('export', handedIn(experiment, source), '--out', program);
    expect(readFileSync(program, 'utf8')).toContain(source);
    await execute('nvcc', ['--Werror=all-warnings', '-c', program, '-o', `${program}.o`]);
  });
});
