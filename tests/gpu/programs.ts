import assert from 'node:assert/strict';
import { it } from 'node:test';
import { expectedVariants } from '../support/expected-variants';
import { template, WITH_KERNELS } from '../support/kernels';
import { compiledPrograms, execute, isInstalled, PROGRAM_REQUESTS } from '../support/programs';

export function programs(lab) {
  for (const request of PROGRAM_REQUESTS) {
    it(
      `exported ${request.experiment} programs print the snapshot's answer`,
      { skip: !isInstalled('nvcc') && 'nvcc is not on the PATH.' },
      async () => {
        // As the programs' own first lines say.
        const [{ major }] = (await lab.describe()).gpus;
        const architecture = major === 9 ? '-gencode=arch=compute_90a,code=sm_90a' : '-arch=native';
        const { experiment } = request;
        const kernel = WITH_KERNELS.includes(experiment)
          ? { source: template(experiment) }
          : undefined;
        // A user's kernel is one launch, which the fill's grid is too tall for.
        const own = kernel && experiment !== 'fill' ? ['custom'] : [];
        const variants = [...(await expectedVariants(lab, experiment)), ...own];
        const snapshot = await lab.snapshot(
          { ...request, variants, kernel },
          { untimed: true, trustKernel: true },
        );
        assert.ok(snapshot.runs.every(({ result }) => result));
        const built = await compiledPrograms(lab, snapshot, ['-O3', architecture]);
        assert.ok(built.length >= 2 + own.length);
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
      },
    );
  }
}
