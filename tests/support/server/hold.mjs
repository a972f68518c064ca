/**
 * Loaded into an engine with `node --import`. While the file that HOLD names exists, a run with the
 * seed 3 waits before it starts, and says so in another file. So a test can strike in mid-sweep.
 */
import { existsSync, writeFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const { HOLD, SLURM_JOB_ID = '' } = process.env;

const holding = (real) => ({
  ...real,
  async prepare(spec) {
    // As a kernel's printf would, were the addon to let it through.
    writeSync(1, 'Content-Length: 2\r\n\r\n{}');
    const isHeld = () => spec.params.seed === '3' && existsSync(HOLD);
    if (isHeld()) writeFileSync(`${HOLD}.reached`, `${process.pid} ${SLURM_JOB_ID}`);
    while (isHeld()) await sleep(50);
    return real.prepare(spec);
  },
});

const { dlopen } = process;
process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  if (module.exports.describeCuda) module.exports = holding(module.exports);
};
