import { expect, it } from 'vitest';
import { DEVICE_CODE_ONLY } from '../compiling/host-code';
import { feedbackOn, remarksIn } from './feedback';
import { marksOf } from './marks';
import { remarksOn } from './report';

const caseWith = (forbid = []) => ({ name: 'A case', points: 1, forbid });
const assignment = { cases: [caseWith(), caseWith(['uncoalesced-access'])] };
const marksWith = (result) => marksOf(assignment, [result, result]);
const remarksWith = (result) => remarksOn({ headers: [] }, marksWith(result)).join(' ');

it('points out a block too small to show what a case forbids', () => {
  const withBlock = (block) => remarksWith({ status: 'ok', findings: [], launch: { block } });
  expect(withBlock([1, 1])).toMatch(/passed case 2 with blocks of 1 thread,/);
  expect(withBlock([8, 4])).toBe('');
});

it('points out host code that the compiler could not take', () => {
  const findings = [{ code: 'compile-error', severity: 'error', message: DEVICE_CODE_ONLY }];
  expect(remarksWith({ status: 'refused', findings })).toMatch(/It has host code/);
});

it('explains a finding under the case that it cost', () => {
  const findings = [{ code: 'uncoalesced-access', severity: 'warning', message: '', lines: [3] }];
  const [{ cases }] = remarksIn(marksWith({ status: 'ok', findings }).map((m) => feedbackOn(m)));
  expect(cases.map(({ number }) => number)).toEqual([2, 1]);
});
