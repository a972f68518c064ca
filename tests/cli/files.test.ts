/** export and compare. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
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
    ['cu', /__global__ void matmul[^]*int main/],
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

  it('draws a title in any script with glyphs of its own, and within the margins', async () => {
    const drawn = async (title) => {
      writeFileSync(inCwd('titled'), JSON.stringify({ ...recording('textbook-fill'), title }));
      await cli.run('export titled --out titled.png');
      return decode(readFileSync(inCwd('titled.png')));
    };
    // A missing glyph is the same box whatever the letter.
    const mixed = (chinese, korean, hebrew) => drawn(`first -> ${chinese} ${korean} ${hebrew}`);
    const { data } = await mixed('矩', '행', 'א');
    for (const letters of ['阵행א', '矩렬א', '矩행ב'])
      expect(Buffer.compare((await mixed(...letters)).data, data), letters).not.toBe(0);

    const long = await drawn('矩'.repeat(100) + 'W'.repeat(100));
    const rowBytes = long.width * long.channels;
    const isMargin = (at) => at % rowBytes >= rowBytes - 40 * long.channels;
    expect(new Set(long.data.filter((_, at) => isMargin(at)))).toEqual(new Set([255]));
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
