import { expect, it } from 'vitest';
import { forClang, includesIn } from '../compiling/programs/source-text';
import { programFromFiles } from '../files/program-files';
import { programSchema } from '../model/program';
import { withKernelTimes } from './kernel-times';
import { readSignature, typeByLook } from './layout';
import { covers, DEFAULT_STREAM, Streams } from './streams';

it('joins the brackets of a launch, and nothing that only looks like them', () => {
  expect(forClang('k << <1, 2 >> > (a);')).toBe('k <<< 1, 2 >>>  (a);');
  for (const same of [
    'friend T operator<< <T>(T);',
    'puts("<< <"); // >> > (',
    "n = 1'000 << 2; c = '\u00A0';",
  ])
    expect(forClang(same)).toBe(same);
  expect(includesIn('// #include "no.h"\n # include <yes.h>')).toEqual([
    { name: 'yes.h', isQuoted: false },
  ]);
});

it("lets no file's name leave the program's folder", () => {
  for (const name of ['../a.cu', '/a.cu', 'a/../../b.cu', 'a\\b.cu', 'a//b.cu', ''])
    expect(
      programSchema.safeParse({ files: [{ name, text: '' }], units: ['a.cu'] }).success,
      name,
    ).toBe(false);
});

it('sorts dropped files into units, headers and the data that they name', () => {
  const texts = {
    'k.cu': '',
    'part.cu': '',
    'main.cpp': '#include "part.cu"\nint main() { open("in.txt"); }',
    'inc/a.h': '',
    'in.txt': '1',
    'notes.txt': '',
  };
  const { program, data } = programFromFiles(
    Object.entries(texts).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) })),
  );
  expect([program.units, program.includeFolders, data]).toEqual([
    ['main.cpp', 'k.cu'],
    ['inc'],
    [{ name: 'in.txt', base64: 'MQ==' }],
  ]);
});

it('orders the default stream with blocking streams, and with no others', () => {
  const streams = new Streams();
  const [blocking, other, free] = [true, true, false].map((isBlocking) =>
    streams.create(isBlocking),
  );
  const [first, apart] = [streams.enqueue(blocking), streams.enqueue(free)];
  expect(covers(streams.endOf(other), first)).toBe(false);
  const { after } = streams.enqueue(DEFAULT_STREAM);
  expect([covers(after, first), covers(after, apart), covers(streams.endOf(other), first)]).toEqual(
    [true, false, true],
  );
  expect(covers(streams.endOf(free), first)).toBe(false);
});

it("takes a cell's type from a parameter, or else from how the bytes look", () => {
  expect(
    readSignature(
      'void sum<int, 4>(unsigned char const*, float4*, int (*) [8], Pair<int, int>*, int)',
    ),
  ).toEqual({
    name: 'sum<int, 4>',
    cellTypes: ['uint8', 'float32', 'int32', undefined, undefined],
  });
  const lookOf = (cells) => typeByLook(new Uint8Array(cells.buffer), cells.BYTES_PER_ELEMENT);
  expect(
    [Float32Array.of(0, 0.5, -3), Int32Array.of(0, 7, -3), Float64Array.of(2)].map(lookOf),
  ).toEqual(['float32', 'int32', 'float64']);
});

it("pairs a GPU's times with launches by kernel, order and shape", () => {
  const launch = (number, kernel, status = 'ok') => ({
    number,
    kernel,
    status,
    grid: [2, 1, 1],
    block: [64, 1, 1],
    sharedBytes: 0,
    findings: [],
    buffers: [],
  });
  const records = [
    '9 3000 2 1 1 64 1 1 0 a(int*)',
    '7 1000 2 1 1 64 1 1 0 a(int*)',
    'noise',
    '8 2000 5 1 1 64 1 1 0 b()',
  ];
  const timed = withKernelTimes(
    [launch(1, 'a', 'refused'), launch(2, 'a'), launch(3, 'b'), launch(4, 'a')],
    records.join('\n'),
  );
  expect(timed.map(({ kernel, gpuMs }) => [kernel, gpuMs])).toEqual([
    ['a', undefined],
    ['a', 0.001],
    ['b', undefined],
    ['a', 0.003],
    ['b', 0.002],
  ]);
});
