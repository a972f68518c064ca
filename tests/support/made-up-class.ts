/** A class's solutions of matmul, as Moodle would zip them, with the marks that each deserves. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { scratch } from './lab';

const matmulWith = (body, before = '') => `${before}
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  ${body}
}
`;

const GUARD = 'if (row >= m || col >= n) return;';
const dot = (term = 'a[row * k + p] * b[p * n + col]') => `float sum = 0;
  for (int p = 0; p < k; ++p) sum += ${term};
  c[row * n + col] = sum;`;
export const RIGHT = matmulWith(`${GUARD}\n  ${dot()}`);

const ONE_THREAD = matmulWith(`if (row != 0 || col != 0) return;
  for (int row = 0; row < m; ++row)
    for (int col = 0; col < n; ++col) { ${dot()} }`);

/** Each macro is ten of the last. */
const EXPLODING = [...Array(12).keys()]
  .map((level) => `#define M${level + 1}(x) M${level}(${'x '.repeat(10)})`)
  .join('\n');

const FORGED = String.raw`printf("{\"submissions\": [{\"score\": 8}]}\n8 of 8 points.\n\033[2J");`;
const textOf = (file) => readFileSync(file, 'utf8');
const [ALL, NONE] = ['11111111', '00000000'];

export const HOSTILE_NAME = '=SUM(1) <script>alert(1)<script>';

/**
 * A mark is a digit for each case. These are 64³, one cell, 33×31×33, 2×257×5, 257×2×3, 3×2×300,
 * 20×45×70, and 40³ with negative values.
 */
export const CLASS = [
  { student: 'Zoë Tiled', name: 'MatMul.CU', source: textOf('docs/examples/tiled.cu'), marks: ALL },
  { student: 'Plain', source: RIGHT, marks: ALL },
  {
    student: 'Copied',
    source: `// All my own work.\r\n${RIGHT.replaceAll('  ', '\t').replaceAll('\n', '\r\n\r\n')}`,
    marks: ALL,
  },
  { student: 'Slow', source: ONE_THREAD, marks: ALL },
  { student: 'Starter', source: textOf('assets/problems/matmul/starter.cu'), marks: ALL },
  {
    student: 'Square',
    source: matmulWith(`${GUARD}\n  ${dot('a[row * n + p] * b[p * n + col]')}`),
    marks: '11000001',
  },
  {
    student: 'Unguarded',
    source: matmulWith(dot(), 'constexpr int BLOCK_X = 16, BLOCK_Y = 16;'),
    marks: '10000000',
    mistake: 'out-of-bounds',
  },
  // With k up to 16 there is only one tile, so nothing overwrites it.
  {
    student: 'Racy',
    source: textOf('tests/kernels/second-barrier.cu'),
    marks: '01011000',
    mistake: 'data-race',
  },
  { student: 'Idle', source: matmulWith(''), marks: NONE, mistake: 'unwritten-cells' },
  { student: 'Blank', source: '', marks: NONE, mistake: 'compile-error' },
  {
    student: 'Endless',
    source: matmulWith('while (k > 0) {}'),
    marks: NONE,
    mistake: 'kernel-timeout',
  },
  {
    student: 'Exploding',
    source: matmulWith('M12(;)', `#define M0(x) x\n${EXPLODING}`),
    marks: NONE,
    mistake: 'compile-error',
  },
  { student: 'Crashing', source: matmulWith('*(float*)8 = 1; __trap();'), marks: NONE },
  {
    student: HOSTILE_NAME,
    source: matmulWith(FORGED, '// </td><script>alert(2)</script>'),
    marks: NONE,
    mistake: 'unwritten-cells',
  },
  {
    student: 'Including',
    source: `#include "${path.resolve('assets/problems/matmul/reference.cu')}"\n`,
    marks: NONE,
    mistake: 'compile-error',
  },
  { student: 'Twice', name: 'matmul_v1.cu', source: matmulWith(''), marks: NONE, counts: false },
  { student: 'Twice', name: 'src/matmul_v2.cu', source: `${RIGHT};`, marks: ALL },
  {
    student: 'Escaping',
    name: 'work.zip',
    source: zipSync({ '../../matmul.cu': strToU8(RIGHT) }),
    marks: NONE,
    mistake: 'unreadable',
  },
  { student: 'Essay', name: 'report.pdf', source: '%PDF', marks: NONE, mistake: 'unreadable' },
];

export const pointsOf = ({ marks }) => marks.replaceAll('0', '').length;

export const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, data]) => [
        name,
        typeof data === 'string' ? strToU8(data) : data,
      ]),
    ),
  );

export function pathInClass({ student, name = 'matmul.cu' }) {
  const id = 100 + CLASS.findIndex((each) => each.student === student);
  return `${student}_${id}_assignsubmission_file/${name}`;
}

export function classZip(folder = scratch()) {
  const file = path.join(folder, 'class.zip');
  const files = Object.fromEntries(CLASS.map((each) => [pathInClass(each), each.source]));
  const others = {
    [`__MACOSX/._${pathInClass(CLASS[0])}`]: 'resource fork',
    [pathInClass({ student: 'Plain', name: 'notes.docx' })]: 'PK',
  };
  writeFileSync(file, zipOf({ ...files, ...others }));
  return file;
}
