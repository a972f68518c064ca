import { mkdtempSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readRequest } from '#common/model/request';
import { UNWATCHED } from '../../electron/host/lab';
import { standaloneLab } from '../../electron/host/standalone';

/** Tests and benchmarks start in the project's root. */
export const APP = path.resolve('out/app');
export const CLI = path.join(APP, 'cli.cjs');
/** The real addon, with some variants that are wrong on purpose. */
export const TEST_ADDON = path.resolve('out/warpscope-test.node');

export const scratch = () =>
  mkdtempSync(path.join(process.env.WARPSCOPE_TEST_TMP ?? os.tmpdir(), 'warpscope-'));

/** Node warns of a leak if more than ten runs at once listen to one signal. */
const unwatched = () => ({ ...UNWATCHED, signal: new AbortController().signal });

/** The real host, engine and addon, with a library of their own. */
export function testLab(device, env = {}) {
  const home = scratch();
  const { lab, supervisor, servers } = standaloneLab(APP, home, {
    ...process.env,
    WARPSCOPE_HOME: home,
    ...env,
  });
  const jobOf = (request, options) => ({
    request: readRequest(request),
    options: { device, budgetSeconds: 60, ...options },
  });
  const snapshot = async (request, options = {}, context = {}) =>
    (await lab.run({ ...jobOf(request, options), keep: false }, { ...unwatched(), ...context }))
      .snapshot;
  return {
    device,
    lab,
    home,
    supervisor,
    servers,
    snapshot,
    /** Verified, and not timed. */
    check: async (experiment, params, variants = undefined) =>
      (await snapshot({ experiment, params, variants }, { untimed: true })).runs,
    /** Verified, traced, and timed briefly. */
    time: async (experiment, params, variants = undefined, sweep = undefined) =>
      (await snapshot({ experiment, params, variants, sweep }, { budgetSeconds: 2 })).runs,
    tile: (request, window) => lab.tile({ ...jobOf(request, {}), window }, UNWATCHED),
    describe: () => lab.describe(undefined, UNWATCHED),
    stop: () => Promise.all([supervisor.stop(), servers.disconnect()]),
  };
}

export const codes = (run) => run.findings.map(({ code }) => code);
