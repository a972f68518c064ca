import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { hasProgram, programFor } from '#common/views/exports/program';
import { UNWATCHED } from '../../electron/host/lab';
import { scratch } from './lab';

export const execute = promisify(execFile);
export const isInstalled = (program) => !spawnSync(program, ['--version']).error;

export const PROGRAM_REQUESTS = [
  { experiment: 'fill', params: { rows: 70_000, cols: 5, block: '4x1', value: -1 } },
  { experiment: 'transfer', params: { range: '-2,3', seed: 5 } },
  { experiment: 'pi', params: { samples: 100_001, seed: '18446744073709551615' } },
  { experiment: 'matmul', params: { m: 130, n: 67, k: 45, block: '16x16', grid: '4x8' } },
  { experiment: 'add', params: { rows: 33, cols: 65, type: 'float32', memory: 'managed' } },
  ...[
    { experiment: 'reduce', params: { n: 20_001 } },
    { experiment: 'transpose', params: { rows: 70, cols: 129 } },
    { experiment: 'stencil', params: { rows: 40, cols: 300, radius: 3 } },
    { experiment: 'histogram', params: { n: 40_003 } },
    { experiment: 'scan', params: { n: 20_001 } },
  ].map((request) => ({ ...request, variants: ['tuned'] })),
];

/** Exports each run that has a program, and compiles it with nvcc and the flags given. */
export async function compiledPrograms({ lab, describe }, snapshot, flags) {
  const sources = {
    variants: (await describe()).variants,
    files: await lab.sources(undefined, UNWATCHED),
  };
  const runs = snapshot.runs.filter(
    (run) => hasProgram(run, sources) && run.findings[0]?.code !== 'no-library',
  );
  return Promise.all(
    runs.map(async (run) => {
      const binary = path.join(scratch(), run.variant);
      writeFileSync(`${binary}.cu`, programFor(snapshot, run, sources));
      await execute('nvcc', [...flags, `${binary}.cu`, '-o', binary]);
      return { run, binary };
    }),
  );
}
