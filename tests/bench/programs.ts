/** Whole programs: how long the command takes, from its start to its verdict. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { duration } from '#common/base/format';
import { median } from '#common/measuring/statistics';
import { programText } from '../support/checking-programs';
import { testCli } from '../support/cli';
import { atMost } from './report';

/** As first courses write it: each thread sets up a generator of its own, for one dart. */
const MILLION_GENERATORS = `#include <curand_kernel.h>
#include <iostream>
__global__ void throwDart(int* hits) {
  curandState state;
  curand_init(7, blockIdx.x * blockDim.x + threadIdx.x, 0, &state);
  const float x = curand_uniform(&state), y = curand_uniform(&state);
  if (x * x + y * y <= 1) atomicAdd(hits, 1);
}
int main() {
  int* hits;
  cudaMallocManaged(&hits, sizeof *hits);
  *hits = 0;
  throwDart<<<1000, 1000>>>(hits);
  cudaDeviceSynchronize();
  std::cout << 4e-6 * *hits << std::endl;
  return cudaFree(hits);
}`;

async function msToVerdict(source, repeats, env = {}) {
  const cli = testCli({ env });
  writeFileSync(path.join(cli.cwd, 'lab.cu'), source);
  const times = [];
  for (let turn = 0; turn <= repeats; turn++) {
    const start = performance.now();
    const { status, stdout, stderr } = await cli.run('check lab.cu --device cpu');
    if (status !== 0) throw new Error(stdout + stderr);
    times.push(performance.now() - start);
  }
  // The first only warms the system's caches.
  return median(times.slice(1));
}

export async function* programs() {
  const small = await msToVerdict(programText('last-block-sums.cu'), 5);
  yield atMost('check, from command to verdict, of a small program', small, 2000, duration);
  const large = await msToVerdict(MILLION_GENERATORS, 1, { WARPSCOPE_THREADS: '2' });
  yield atMost('the same with a million curand_init, two threads', large, 15_000, duration);
}
