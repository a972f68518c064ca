/** The exported notebook's cells, run by Python with a pretended GPU. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { runNotebook } from '../support/notebook';
import { isInstalled } from '../support/programs';
import { packTestEngine } from '../support/server/engine';
import { whyNoCompilers } from '../support/server/needs';

const WITH_GPU = { NODE_OPTIONS: `--import ${pathToFileURL('tests/support/pretend-gpu.mjs')}` };
const HOSTILE = `// """ ${"'".repeat(3)} \\" \\x $HOME {x} é 漢 🙂\n/*\n!touch ran\n%%bash\n*/\n`;

const whySkipped =
  process.platform === 'linux' && isInstalled('python3')
    ? await whyNoCompilers()
    : 'These need Linux and Python 3.';

describeUnless(whySkipped, 'a notebook for Colab', () => {
  let cli;
  beforeAll(() => {
    const engine = packTestEngine({ withRuntime: false });
    cli = testCli({ env: { WARPSCOPE_SERVER_ENGINE: engine, CUDA_VISIBLE_DEVICES: '' } });
  });

  async function notebookOf(words) {
    await cli.run(`${words} --out here.warpscope`);
    expect((await cli.run('export here.warpscope --out it.ipynb')).stderr).toBe('');
    return path.join(cli.cwd, 'it.ipynb');
  }

  it('runs the request and its kernel, and makes a snapshot that opens here', async () => {
    const source = HOSTILE + readFileSync('tests/kernels/second-barrier.fixed.cu', 'utf8');
    writeFileSync(path.join(cli.cwd, 'mine.cu'), source);
    const notebook = await notebookOf('run matmul --size 32 --variant custom --kernel mine.cu');
    const { status, printed, snapshot, file } = runNotebook(notebook, WITH_GPU);
    expect([status, printed]).toEqual([0, expect.stringMatching(/Measured on NVIDIA/)]);
    expect(snapshot.request).toEqual(
      JSON.parse(readFileSync(path.join(cli.cwd, 'here.warpscope'), 'utf8')).request,
    );
    expect(snapshot.request.kernel.source).toBe(source);
    expect(snapshot.runs).toMatchObject([{ status: 'ok', ranOn: 'gpu', timing: {} }]);
    expect((await cli.run('export', file, '--format', 'csv')).stdout).toMatch(/custom/);
  });

  it('checks a whole program, with its headers, macros and arguments', async () => {
    writeFileSync(path.join(cli.cwd, 'word.h'), 'const char* word = "colab";\n');
    writeFileSync(
      path.join(cli.cwd, 'main.cu'),
      '#include "word.h"\nint main(int, char** args) { printf("%s %d %s", word, N, args[1]); }\n',
    );
    await cli.run('check main.cu -D N=7 --out program.warpscope -- --seed');
    await cli.run('export program.warpscope --out program.ipynb');
    const { snapshot } = runNotebook(path.join(cli.cwd, 'program.ipynb'), WITH_GPU);
    expect(snapshot.runs[0].program.stdout).toBe('colab 7 --seed');
  });

  it('says how to get a GPU, and never falls back to the CPU', async () => {
    const { status, printed, snapshot } = runNotebook(await notebookOf('run fill'), {
      CUDA_VISIBLE_DEVICES: '',
    });
    expect([status, snapshot]).toEqual([1, undefined]);
    expect(printed).toMatch(/A GPU was asked for[^]*Change runtime type/);
  });

  it('says how to build the engine where there is none', async () => {
    const bare = testCli({ cwd: cli.cwd, env: { WARPSCOPE_SERVER_ENGINE: scratch() } });
    expect(await bare.run('export here.warpscope --format ipynb')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no engine for servers and notebooks.*npm run build:server/),
    });
  });
});
