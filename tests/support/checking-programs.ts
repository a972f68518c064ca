import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { UNWATCHED } from '../../electron/host/lab';
import { whyNoClang } from './kernels';

export const PROGRAMS = 'tests/programs';
export const programText = (file) => readFileSync(`${PROGRAMS}/${file}`, 'utf8');
export const programCases = () =>
  parse(programText('cases.tsv'), { delimiter: '\t', columns: true });

/** From one source, or from several by their names. */
export function programOf(sources, more = {}) {
  const named = typeof sources === 'string' ? { 'lab.cu': sources } : sources;
  const files = Object.entries(named).map(([name, text]) => ({ name, text }));
  return { files, units: Object.keys(named).filter((name) => !/h$/.test(name)), ...more };
}

export const jobFor = ({ device }, program, options = {}) => ({
  program,
  options: { device, budgetSeconds: 120, trustProgram: true, ...options },
});

export async function checked(lab, program, options = {}, context = {}) {
  const job = { ...jobFor(lab, program, options), keep: false };
  const signal = new AbortController().signal;
  return (await lab.lab.check(job, { ...UNWATCHED, signal, ...context })).snapshot.runs[0];
}

/** Two launches, and a buffer of its own between them. */
export const addSolution = (body = 'copy<<<blocks, 256>>>(sums, c, n);') => `
__global__ void plus(const Cell* a, const Cell* b, Cell* c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}
__global__ void copy(const Cell* from, Cell* to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i];
}
void solve(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int n = rows * cols, blocks = (n + 255) / 256;
  Cell* sums;
  cudaMalloc(&sums, n * sizeof(Cell));
  plus<<<blocks, 256>>>(a, b, sums, n);
  ${body}
  cudaFree(sums);
}`;

export const whyNoPrograms = (lab) =>
  process.platform === 'win32' ? 'Windows runs no programs.' : whyNoClang(lab);
