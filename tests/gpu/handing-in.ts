/** `verify` recomputes on the CPU, and must not take a GPU's honest answers for altered ones. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { verifier } from '../support/handing-in';
import { template } from '../support/kernels';

const kernelIn = (name) => ({ source: readFileSync(`tests/kernels/${name}.cu`, 'utf8') });
const own = (experiment, params, kernel) => ({ experiment, params, kernel, variants: ['custom'] });

const REQUESTS = [
  { experiment: 'fill' },
  { experiment: 'transfer' },
  { experiment: 'add', params: { size: 300, type: 'float32', memory: 'managed' } },
  { experiment: 'pi', params: { samples: 1e5 } },
  { experiment: 'matmul', params: { size: 300 } },
  { experiment: 'matmul', params: { m: 30, n: 20, k: 50_000, range: '1.3,1.3001' } },
  own('matmul', { size: 100 }, { source: template('matmul') }),
  own('matmul', { m: 64, n: 64, k: 16_384 }, kernelIn('drops-last-term')),
  own('matmul', { size: 100 }, kernelIn('skips-when-done')),
  own('add', { size: 100 }, kernelIn('changes-its-input')),
  own('pi', { samples: 1e8 }, kernelIn('right-textbook-circle')),
  own('pi', { samples: 1e5 }, kernelIn('right-own-generator')),
];

export function handingIn(lab) {
  it('a fresh snapshot of each kind is never called altered', async () => {
    const snapshots = [];
    for (const request of REQUESTS)
      snapshots.push(await lab.snapshot(request, { trustKernel: true, budgetSeconds: 1 }));
    const reports = await verifier(lab)(snapshots);
    assert.equal(reports.length, REQUESTS.length);
    assert.deepEqual(
      reports.flatMap(({ problems }) => problems).filter(({ kind }) => kind !== 'wrong'),
      [],
    );
  });
}
