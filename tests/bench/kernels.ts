/**
 * `npm run bench`: our variants against their yardsticks, through the product's own harness.
 * The names of some parts may follow `--`. Each request's snapshot goes to `out/bench`.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { machineFacts } from '#common/model/describe';
import { fileName } from '#common/views/exports/file-name';
import { writeJson } from '#common/files/json';
import { testLab } from '../support/lab';
import { cpu } from './cpu';
import { emulator } from './emulator';
import { endToEnd } from './end-to-end';
import { gpu } from './gpu';
import { grading } from './grading';
import { agreement, overhead } from './harness';
import { matmul } from './matmul';
import { patterns } from './patterns';
import { programs } from './programs';
import { remote } from './remote';
import { report } from './report';

const PARTS = {
  matmul,
  gpu,
  patterns,
  endToEnd,
  cpu,
  emulator,
  programs,
  grading,
  agreement,
  overhead,
  remote,
};
let machine;

/** Runs a request in `lab`, keeps its snapshot, and insists that every run is right. */
async function measure(lab, title, request, budgetSeconds = 5) {
  const snapshot = { ...(await lab.snapshot(request, { budgetSeconds })), title };
  writeFileSync(`out/bench/${fileName(title, 'warpscope')}`, writeJson(snapshot));
  const failure = snapshot.runs.find(({ status }) => status !== 'ok');
  if (failure)
    throw new Error(
      `${title}: ${failure.variant} is ${failure.status}. ${failure.findings[0]?.message}`,
    );
  machine ??= snapshot.machine;
  return snapshot;
}

/** Lends a lab of its own to `work`. */
async function inLab(device, env, work) {
  const lab = testLab(device, env);
  return work((...args) => measure(lab, ...args), lab).finally(() => lab.stop());
}

async function main() {
  mkdirSync('out/bench', { recursive: true });
  const rows = [];
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    try {
      for await (const row of PARTS[name](inLab)) rows.push(row);
    } catch (error) {
      console.error(`The part "${name}" did not finish. ${error.message}`);
      process.exitCode = 1;
    }
  }
  report(
    machine
      ? machineFacts(machine)
          .map((fact) => fact.join(': '))
          .join('\n')
      : '',
    rows,
  );
}

void main();
