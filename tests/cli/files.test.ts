/** export, compare and verify. */
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { recording, recordingFile } from '../support/fixtures';

const cli = testCli({ env: { CUDA_VISIBLE_DEVICES: '' } });
const inCwd = (...parts) => path.join(cli.cwd, ...parts);

describe('export', () => {
  it.each([
    ['csv', /^title,experiment,variant.*kernel_ms/],
    ['svg', /^<svg[^]*A recording, made on NVIDIA/],
    ['html', /^<!doctype html>[^]*Speedup over cpu-tuned[^]*Method/],
    ['cu', /struct MultiplyCell[^]*int main/],
    ['command', /^warpscope run matmul --variant cpu-naive,cpu-tuned,naive\n$/],
  ])('writes %s', async (format, expected) => {
    const { status } = await cli.run(
      `export --format ${format} --out made`,
      recordingFile('textbook-matmul'),
    );
    expect([status, readFileSync(inCwd('made'), 'utf8')]).toEqual([
      0,
      expect.stringMatching(expected),
    ]);
  });

  it('writes a PNG with something on it', async () => {
    await cli.run('export --out chart.png --chart error', recordingFile('textbook-pi'));
    const { width, data } = decode(readFileSync(inCwd('chart.png')));
    expect([width, new Set(data).size > 100]).toEqual([1920, true]);
  });

  it('names the charts that a snapshot has, and writes nothing', async () => {
    expect(
      await cli.run('export --format svg --chart darts', recordingFile('textbook-fill')),
    ).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/Choose heatmap, speedup/),
    });
  });
});

it('compare gives each pair a verdict, lists what differs, and exits with 0', async () => {
  const slower = recording('stretch-matmul');
  const { kernelMs } = slower.runs.find(({ variant }) => variant === 'tuned').timing;
  Object.assign(kernelMs, {
    median: 2 * kernelMs.median,
    samples: kernelMs.samples.map((ms) => 2 * ms),
  });
  slower.machine.cuda.driverRelease = '1.2';
  writeFileSync(inCwd('slower'), JSON.stringify(slower));
  const { status, stdout } = await cli.run('compare', recordingFile('stretch-matmul'), 'slower');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/tiled .* same[^]*\ntuned .* slower, 0\.500×[^]*Driver .* → +1\.2/),
  ]);
});

describe('verify', () => {
  it('passes every answer that a GPU gave, by working it out again', async () => {
    for (const preset of [
      'textbook-matmul',
      'textbook-pi',
      'textbook-add-unified',
      'textbook-transfer',
    ])
      writeFileSync(inCwd(preset), JSON.stringify({ ...recording(preset), recording: undefined }));
    const hasXorwow = (await cli.json('devices')).capabilities.find(
      ({ name }) => name === 'cuRAND',
    ).available;
    const { status, stdout } = await cli.run(
      'verify --json --budget 200 textbook-matmul textbook-pi textbook-add-unified textbook-transfer',
    );
    expect(
      JSON.parse(stdout).files.map(({ verdict, recomputed }) => [verdict, recomputed]),
    ).toEqual([
      ['ok', 3],
      // Only a build with cuRAND can replay xorwow.
      hasXorwow ? ['ok', 4] : ['ok in part', 3],
      ['ok', 3],
      ['ok', 2],
    ]);
    expect(status).toBe(0);
  });

  it('reports on every file of a class, whatever is wrong with some', async () => {
    mkdirSync(inCwd('class', 'late'), { recursive: true });
    const handIn = async (name, words, alter = () => undefined) => {
      const snapshot = await cli.json(`run ${words} --budget 0.5`);
      alter(snapshot.runs[0], snapshot);
      writeFileSync(inCwd('class', name), JSON.stringify(snapshot));
    };
    const pi = 'pi --samples 1e4 --variant cpu-tuned';
    await handIn('a-right', pi);
    await handIn('b-copied', pi);
    copyFileSync(inCwd('class', 'b-copied'), inCwd('class', 'late', 'copy'));
    await handIn('c-hits', pi, ({ result }) =>
      Object.assign(result, { hits: 7854, estimate: 3.1416 }),
    );
    await handIn('d-median', pi, ({ timing }) => (timing.kernelMs.median /= 2));
    await handIn(
      'e-checksum',
      'matmul --size 64 --variant naive',
      ({ result }) => (result.checksum *= 1.001),
    );
    await handIn('f-wrong', '--preset lesson-1d-launch');
    await handIn('g-relabelled', '--preset lesson-1d-launch', (run) => (run.status = 'ok'));
    await handIn('h-huge', pi, (run, { request }) => {
      request.params.samples = run.params.samples = run.result.drawn = 1e14;
      run.result.hits *= 1e10;
    });
    writeFileSync(inCwd('class', 'i-cut'), '{"format": "warpscope-snapshot", "ver');
    for (const name of ['j-recording', 'k-recording'])
      copyFileSync(recordingFile('textbook-fill'), inCwd('class', name));
    const { status, stdout, stderr } = await cli.run('verify class --format csv');
    expect(
      parse(stdout, { columns: true }).map(
        ({ file, verdict }) => `${path.basename(file)}: ${verdict}`,
      ),
    ).toEqual([
      'a-right: ok',
      'b-copied: duplicate',
      'c-hits: altered',
      'd-median: altered',
      'e-checksum: altered',
      'f-wrong: wrong',
      'g-relabelled: altered',
      'h-huge: ok in part',
      'i-cut: unreadable',
      'j-recording: duplicate',
      'k-recording: duplicate',
      'copy: duplicate',
    ]);
    expect(parse(stdout, { columns: true }).slice(7, 10)).toMatchObject([
      { command: 'warpscope run pi --samples 100000000000000 --variant cpu-tuned' },
      { problems: expect.stringMatching(/^Line 1, column \d+: the file ends too soon/) },
      { problems: 'It is a recording that comes with Warpscope.' },
    ]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot prove who made a file/)]);
    expect((await cli.run('verify class')).stdout).toMatch(
      /not recomputed: .*too long[^]*12 files, 10 with problems/,
    );
  });
});
