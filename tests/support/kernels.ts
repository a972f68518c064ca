import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { libraryVersion } from '#common/model/machine';
import { readRequest } from '#common/model/request';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { UNWATCHED } from '../../electron/host/lab';

export const WITH_KERNELS = ['fill', 'add', 'pi', 'matmul'];
export const template = (experiment) =>
  readFileSync(`assets/problems/${experiment}/starter.cu`, 'utf8');
export const tiled = () => readFileSync('docs/examples/tiled.cu', 'utf8');

export function edited(source, from, to) {
  assert.ok(source.includes(from), from);
  return source.replace(from, to);
}

/** The fill template, with something more for each thread to do. */
export const fillThat = (statement) =>
  edited(template('fill'), '  grid[', `  ${statement}\n  grid[`);

export const whyNoNvrtc = async (lab) =>
  libraryVersion((await lab.describe()).cuda, 'nvrtc') ? undefined : 'NVRTC was not found.';

export const whyNoClang = async (lab) =>
  (await lab.describe()).clang ? undefined : 'clang was not found.';

/** For a lab's environment. */
export const WITHOUT_CLANG = { WARPSCOPE_CLANG: 'no-such-clang' };
export const WITHOUT_NVRTC = { WARPSCOPE_TOOLKIT: '' };

export const compileOwn = (
  { lab, device },
  experiment,
  source,
  { params, ...options } = {},
  context = {},
) =>
  lab.compile(
    {
      request: readRequest({ experiment, params, kernel: { source } }),
      options: { ...DEFAULT_OPTIONS, device, trustKernel: true, ...options },
    },
    { ...UNWATCHED, ...context },
  );

export const runOwn = async (
  lab,
  experiment,
  source,
  { sharedBytes, ...request } = {},
  options = {},
) =>
  (
    await lab.snapshot(
      { experiment, variants: ['custom'], kernel: { source, sharedBytes }, ...request },
      { trustKernel: true, budgetSeconds: 2, ...options },
    )
  ).runs;
