import { describe, expect, it } from 'vitest';
import { readRequest } from '../model/request';
import { judge } from './judge';
import { groupsOfLikeSpeed, roughly } from '../measuring/scheduling';

const counted = (variant, samples, hits, reference = {}) => {
  const { params } = readRequest({ experiment: 'pi', params: { samples } });
  const { status, result } = judge(
    { experiment: 'pi', variant, params, ranOn: 'gpu', status: 'pending', findings: [] },
    {
      check: { kind: 'tally', method: 'exact', tally: { hits, drawn: samples }, ...reference },
      overrun: { reads: 0, writes: 0, reach: 0 },
      changedInputs: [],
      rowTable: [],
    },
  );
  return `${status} ${result.check}`;
};

describe("pi's hits", () => {
  const reference = { expectedHits: 785, fewestHits: 784, mostHits: 787 };

  it("may differ by the darts on the rim in a user's kernel, and in none of ours", () => {
    expect(
      [783, 784, 785, 787, 788].map((hits) => counted('custom', 1000, hits, reference)),
    ).toEqual([
      'wrong exact',
      'ok within-rounding',
      'ok exact',
      'ok within-rounding',
      'wrong exact',
    ]);
    expect(counted('naive', 1000, 786, reference)).toBe('wrong exact');
  });

  it('of other darts lie within chance, and never outnumber the darts', () => {
    const statuses = [
      [1e6, 786_000],
      [1e6, 790_000],
      [2, 2],
      [2, 3],
    ].map(([samples, hits]) => counted('custom', samples, hits).split(' ')[0]);
    expect(statuses).toEqual(['ok', 'wrong', 'ok', 'wrong']);
  });
});

describe('scheduling', () => {
  it('lets a run wait only for those of like speed', () => {
    expect(groupsOfLikeSpeed([9000, 150, 500, 700], (ms) => ms)).toEqual([
      [150, 500],
      [700],
      [9000],
    ]);
  });

  it('words a wait roughly', () => {
    expect([12_345, 200_000, 9e6, 1.234e11].map(roughly)).toEqual([
      'about 12 s',
      'about 3 minutes',
      'about 3 hours',
      'about 1,400 days',
    ]);
  });
});
