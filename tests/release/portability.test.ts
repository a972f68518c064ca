/** The CPU back end under other compilers, for other processors, and under the sanitizers. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { allRight, KNOWN_ANSWERS, MISTAKES, SMALL_SIZES } from '../support/cases';
import { testCli } from '../support/cli';
import { output } from '../support/commands';
import { ownLab } from '../support/cpu-lab';
import { expectedVariants } from '../support/expected-variants';
import { scratch } from '../support/lab';
import { drillTheEmulator } from '../support/ptx/sanitized';
import { kernelCase, replayed } from '../support/replays';

const HEADERS = path.resolve('node_modules/node-api-headers');

async function build(name, options, target = 'warpscope') {
  const folder = path.resolve('out/cmake', name);
  const all = {
    CMAKE_BUILD_TYPE: 'Release',
    WARPSCOPE_WERROR: 'ON',
    CMAKE_JS_INC: `${HEADERS}/include;${path.resolve('node_modules/node-addon-api')}`,
    ...options,
  };
  await output('cmake', [
    '-S',
    'native',
    '-B',
    folder,
    ...Object.entries(all).map(([key, value]) => `-D${key}=${value}`),
  ]);
  await output('cmake', ['--build', folder, '--target', target, '--parallel', '2']);
  return path.join(folder, `${target}.node`);
}

async function passesTheCases(env) {
  const lab = ownLab({ WARPSCOPE_THREADS: '4', ...env });
  for (const check of Object.values(KNOWN_ANSWERS)) await check(lab);
  for (const [name, check] of Object.entries(MISTAKES))
    if (!name.includes('rounded down')) await check(lab);
  for (const [experiment, sizes] of Object.entries(SMALL_SIZES)) {
    const variants = await expectedVariants(lab, experiment);
    for (const params of sizes) allRight(await lab.time(experiment, params, variants));
  }
  // Large enough for several threads, and for the screen.
  allRight(await lab.check('matmul', { m: 1501, n: 1403, k: 1025 }, ['cpu-tuned']));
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
    WARPSCOPE_ADDON: await build('clang', { CMAKE_CXX_COMPILER: 'clang++' }),
  });
});

it('cross-compiles for aarch64', async () => {
  const addon = await build('aarch64', {
    CMAKE_SYSTEM_NAME: 'Linux',
    CMAKE_SYSTEM_PROCESSOR: 'aarch64',
    CMAKE_CXX_COMPILER: 'aarch64-linux-gnu-g++',
  });
  expect(await output('readelf', ['--file-header', addon])).toMatch(/Machine: +AArch64/);
});

it('cross-compiles for Windows', async () => {
  const libraries = ['js_native_api', 'node_api'].map((name) => [
    name,
    path.join(scratch(), `${name}.a`),
  ]);
  for (const [name, file] of libraries)
    await output('x86_64-w64-mingw32-dlltool', ['-d', `${HEADERS}/def/${name}.def`, '-l', file]);
  const addon = await build('windows', {
    CMAKE_SYSTEM_NAME: 'Windows',
    CMAKE_SYSTEM_PROCESSOR: 'AMD64',
    CMAKE_CXX_COMPILER: 'x86_64-w64-mingw32-g++-posix',
    CMAKE_JS_LIB: libraries.map(([, file]) => file).join(';'),
  });
  expect(readFileSync(addon, 'latin1')).toMatch(/^MZ[^]*napi_register_module_v1/);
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
  await passesTheCases({ ...env, WARPSCOPE_ADDON: await build(runtime, options) });
  const withFaults = { ...env, WARPSCOPE_ADDON: await build(runtime, options, 'warpscope-test') };
  if (runtime === 'asan') drillTheEmulator(withFaults);
  await replaysKernels(withFaults);
  const faulty = testCli({ env: withFaults });
  for (const [variant, report] of Object.entries(faults))
    expect((await faulty.run(`run fill --variant ${variant}`)).stderr).toMatch(report);
});

it('has a workflow that actionlint accepts', async () => {
  expect(await output('actionlint', ['.github/workflows/packages.yml'])).toBe('');
});
