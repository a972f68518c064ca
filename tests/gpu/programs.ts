import assert from 'node:assert/strict';
import { it } from 'node:test';
import { compiledPrograms, execute, isInstalled, PROGRAM_REQUESTS } from '../support/programs';
import { isLacking, skipIfLacking } from './lacks';

export function programs(lab) {
  for (const request of PROGRAM_REQUESTS) {
    it(
      `exported ${request.experiment} programs print the snapshot's answer`,
      { skip: !isInstalled('nvcc') && 'nvcc is not on the PATH.' },
      async (test) => {
        // As the programs' own first lines say.
        const [{ major }] = (await lab.describe()).gpus;
        const architecture = major === 9 ? '-gencode=arch=compute_90a,code=sm_90a' : '-arch=native';
        const snapshot = await lab.snapshot(request, { untimed: true });
        const runs = snapshot.runs.filter((run) => !isLacking(run));
        const built = await compiledPrograms(lab, { ...snapshot, runs }, ['-O3', architecture]);
        assert.ok(built.length >= 2);
        for (const { run, binary } of built) {
          const { stdout } = await execute(binary);
          for (const key of request.experiment === 'pi'
            ? ['hits', 'drawn']
            : ['unwritten', 'checksum']) {
            const printed = Number(new RegExp(`^${key} (.+)$`, 'm').exec(stdout)[1]);
            assert.ok(
              Math.abs(printed - run.result[key]) <= 1e-12 * Math.abs(printed),
              `${run.variant}: ${stdout}`,
            );
          }
        }
        skipIfLacking(test, snapshot.runs);
      },
    );
  }
}
