/** The CPU back end under other compilers, for other processors, and under the sanitizers. */
import { expect, it, onTestFinished } from 'vitest';
import { allRight, KNOWN_ANSWERS, MISTAKES, SMALL_SIZES } from '../support/cases';
import { testCli } from '../support/cli';
import { output } from '../support/commands';
import { ownLab } from '../support/cpu-lab';
import { expectedVariants } from '../support/expected-variants';
import { addonForAarch64, nodeForAarch64 } from '../support/foreign/aarch64';
import { buildAddon } from '../support/foreign/addon-build';
import { bundled } from '../support/ptx/programs';
import { drillTheEmulator } from '../support/ptx/sanitized';
import { kernelCase, replayed } from '../support/replays';

/** `large` is a size of matmul for several threads, and for the screen. */
async function passesTheCases(env, large = { m: 1501, n: 1403, k: 1025 }) {
  const lab = ownLab({ WARPSCOPE_THREADS: '4', ...env });
  for (const check of Object.values(KNOWN_ANSWERS)) await check(lab);
  for (const [name, check] of Object.entries(MISTAKES))
    if (!name.includes('rounded down')) await check(lab);
  for (const [experiment, sizes] of Object.entries(SMALL_SIZES)) {
    const variants = await expectedVariants(lab, experiment);
    for (const params of sizes) allRight(await lab.time(experiment, params, variants));
  }
  allRight(await lab.check('matmul', large, ['cpu-tuned']));
  return (await lab.describe()).cpu;
}

/** The thread sanitizer would take many minutes over the cases' replays. `replaysKernels` has its own. */
async function passesOnEveryCore(env) {
  const lab = ownLab({ WARPSCOPE_THREADS: '4', ...env });
  for (const [experiment, sizes] of Object.entries(SMALL_SIZES)) {
    const variants = await expectedVariants(lab, experiment);
    const native = variants.filter((name) => name.startsWith('cpu-'));
    for (const params of sizes) allRight(await lab.check(experiment, params, native));
  }
  for (const experiment of ['fill', 'add'])
    allRight(await lab.time(experiment, { size: 1500 }, ['cpu-tuned']));
  allRight(await lab.time('pi', { samples: 4_000_000 }, ['cpu-tuned']));
  allRight(await lab.check('matmul', { m: 203, n: 531, k: 401 }, ['cpu-tuned']));
}

/** Blocks on several threads: apart, summing into one word, and racing, which puts them in order. */
async function replaysKernels(env) {
  const lab = ownLab({ WARPSCOPE_THREADS: '4', ...env });
  for (const [experiment, file, params, status] of [
    ['matmul', 'second-barrier.fixed.cu', { size: 40 }, 'ok'],
    ['matmul', 'leaves-before-barrier.cu', { size: 40 }, 'wrong'],
    ['pi', 'shared-not-zeroed.fixed.cu', { samples: 10_000, block: 256 }, 'ok'],
    ['pi', 'plain-increment.cu', { samples: 10_000, block: 256 }, 'wrong'],
  ]) {
    const run = await replayed(lab, experiment, kernelCase(file), params);
    expect([file, run.status]).toEqual([file, status]);
  }
}

it('builds with clang, and gives the same answers', async () => {
  await passesTheCases({
    WARPSCOPE_ADDON: await buildAddon('clang', { CMAKE_CXX_COMPILER: 'clang++' }),
  });
});

it('gives the same answers on aarch64, with NEON', async () => {
  const [own, node] = [process.execPath, await nodeForAarch64()];
  const env = { WARPSCOPE_ADDON: await addonForAarch64() };
  const digests = bundled('digests');
  expect(await output(node, [digests], { env })).toBe(await output(own, [digests]));

  // An engine is started with whatever this names.
  process.execPath = node;
  onTestFinished(() => void (process.execPath = own));
  expect(await passesTheCases(env, { m: 203, n: 531, k: 401 })).toMatchObject({ simd: 'neon' });
  await replaysKernels(env);
});

it.each([
  [
    'address,undefined',
    'asan',
    { 'test-overrun': /heap-buffer-overflow/, 'test-overflow': /signed integer overflow/ },
  ],
  ['thread', 'tsan', { 'test-race': /data race/ }],
])('is clean under -fsanitize=%s, which does catch faults', async (sanitizers, runtime, faults) => {
  const libraries = await Promise.all(
    [`lib${runtime}.so`, 'libstdc++.so'].map((name) => output('g++', [`-print-file-name=${name}`])),
  );
  const options = {
    CMAKE_CXX_COMPILER: 'g++',
    CMAKE_CXX_FLAGS: `-fsanitize=${sanitizers} -fno-sanitize-recover=all -g1`,
    CMAKE_CXX_FLAGS_RELEASE: '-O1',
  };
  const env = {
    // Red zones would hide overruns.
    WARPSCOPE_PROFILING: '1',
    LD_PRELOAD: libraries.map((file) => file.trim()).join(' '),
    // Node.js keeps much until it exits, and is not built for the thread sanitizer.
    ASAN_OPTIONS: 'detect_leaks=0',
    TSAN_OPTIONS:
      'halt_on_error=1 ignore_interceptors_accesses=1 report_signal_unsafe=0 report_mutex_bugs=0 detect_deadlocks=0',
  };
  const passes = runtime === 'tsan' ? passesOnEveryCore : passesTheCases;
  await passes({ ...env, WARPSCOPE_ADDON: await buildAddon(runtime, options) });
  const withFaults = {
    ...env,
    WARPSCOPE_ADDON: await buildAddon(runtime, options, 'warpscope-test'),
  };
  if (runtime === 'asan') drillTheEmulator(withFaults);
  await replaysKernels(withFaults);
  const faulty = testCli({ env: withFaults });
  for (const [variant, report] of Object.entries(faults))
    expect((await faulty.run(`run fill --variant ${variant}`)).stderr).toMatch(report);
});

it('has a workflow that actionlint accepts', async () => {
  expect(await output('actionlint', ['.github/workflows/packages.yml'])).toBe('');
});
