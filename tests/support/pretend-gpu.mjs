/**
 * Loaded into an engine with `node --import`. It pretends to a GPU on which every kernel happens to
 * come out right, or with PRETEND_GPU=crash, on which each one crashes the context.
 * PRETEND_CARD has the card's facts that differ from the recordings', as JSON, and PRETEND_ERROR the crash's name.
 * With PRETEND_COPIES=whole or half, it overlaps copies, and that much of the output arrives.
 * With PRETEND_GPU=mixed, each Slurm job has a card of another name.
 */
import { readFileSync } from 'node:fs';

const RECORDING = new URL('../../assets/recordings/fill.textbook-fill.warpscope', import.meta.url);
const CRASH = {
  fault: 'cuda',
  sticky: true,
  message: 'an illegal memory access was encountered',
  call: {
    text: 'cudaDeviceSynchronize()',
    error: process.env.PRETEND_ERROR ?? 'cudaErrorIllegalAddress',
    file: 'a',
    line: 1,
  },
};

function pretending(real) {
  const { gpu, cuda } = JSON.parse(readFileSync(RECORDING, 'utf8')).machine;
  if (process.env.PRETEND_GPU === 'mixed') gpu.name += ` no. ${process.env.SLURM_JOB_ID}`;
  const onGpu = new Set();
  return {
    ...real,
    async describeCuda() {
      const devices = [{ ...gpu, ...JSON.parse(process.env.PRETEND_CARD ?? '{}') }];
      const { libraries } = await real.describeCuda();
      return { ...cuda, runtimeVersion: 12_090, architectures: '60 80 90', libraries, devices };
    },
    selectGpu: async () => undefined,
    freeGpuBytes: async () => gpu.memoryBytes,
    throttleReasons: async () => 0,
    kernelFacts: async () => ({
      registers: 32,
      sharedBytes: 0,
      localBytes: 0,
      maxThreadsPerBlock: 1024,
      loadMs: 1,
    }),
    open: (spec, redZoneBytes) => real.open(spec, redZoneBytes, false),
    async prepare(spec) {
      if (spec.ranOn !== 'gpu') return real.prepare(spec);
      const native = { ...spec.native, variant: 'cpu-tuned' };
      const handle = await real.prepare({ ...spec, native, ranOn: 'cpu' });
      onGpu.add(handle);
      return handle;
    },
    work: (handle, ...range) =>
      onGpu.has(handle) && process.env.PRETEND_GPU === 'crash'
        ? Promise.reject(CRASH)
        : real.work(handle, ...range),
    keepPicture: (handle, pace, whole, traced) =>
      real.keepPicture(handle, pace, whole, traced && !onGpu.has(handle)),
    writers: async (handle, ...rest) =>
      onGpu.has(handle) ? undefined : real.writers(handle, ...rest),
    blockTimes: async () => ({
      startNs: [0],
      endNs: [0],
      startCycle: [0],
      sm: [0],
      timerStepNs: 32,
    }),
    profile: async () => ({ phases: [{ name: 'kernel', ms: 1 }] }),
    copies: async () => process.env.PRETEND_COPIES && 'overlapped',
    async workEndToEnd(handle) {
      const share = process.env.PRETEND_COPIES === 'half' ? 0.5 : 1;
      await real.work(handle, 0, Math.floor(share * (await real.units(handle))));
    },
    sampleEndToEnd: real.sampleKernel,
    sampleUnsynchronised: real.sampleKernel,
  };
}

const { dlopen } = process;
process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  if (module.exports.describeCuda) module.exports = pretending(module.exports);
};
