/** What a student may be told. All that they see of a case comes through here. */
import { groupBy } from '../base/collections';
import { isError } from '../judging/allowing';
import type { Finding, Launch } from '../model/run';
import type { Mark } from './marks';
import { kindOfMistake } from './mistakes';

export interface CaseFeedback extends Pick<Mark, 'number' | 'verdict' | 'score'> {
  title: string;
  points: number;
  /** The verdict, with the kind of mistake. */
  outcome: string;
  /** The reasons for the mark, and then advice. */
  findings: Finding[];
  /** Those of them that cost the case its points. */
  faults: Finding[];
  launch?: Launch;
}

const VERDICTS = { passed: 'Passed', failed: 'Failed', undecided: 'Undecided' };
/** They are about the file, and would be the same on any case. */
const isAboutSource = ({ code }: Finding): boolean => /^(compile-|unreadable$)/.test(code);

/** A message names cells and sizes, and even a line can tell what a hidden case is like. */
export function feedbackOn(mark: Mark, { showsHidden = false } = {}): CaseFeedback {
  const { number, verdict, score, reasons, launch, case: testCase } = mark;
  const kind = reasons[0] && kindOfMistake(reasons[0].code);
  // Notes are about the launch that the case chose, and not about the solution.
  const advice = mark.findings.filter(
    (finding) => !reasons.includes(finding) && (finding.lines || isError(finding)),
  );
  const findings = [...reasons, ...advice];
  const outcome = kind ? `${VERDICTS[verdict]}: ${kind}` : VERDICTS[verdict];
  const open = { number, verdict, score, points: testCase.points, outcome };
  const faults = verdict === 'failed' ? reasons : [];
  if (testCase.hidden && !showsHidden)
    return {
      ...open,
      title: 'Hidden',
      findings: findings.filter(isAboutSource),
      faults: faults.filter(isAboutSource),
    };
  const title = testCase.hidden ? `${testCase.name} (hidden)` : testCase.name;
  return { ...open, title, findings, faults, launch };
}

export interface Remark {
  finding: Finding;
  /** The case whose words `finding` has, and then the others that show the same. */
  cases: [CaseFeedback, ...CaseFeedback[]];
}

/**
 * One mistake shows on many cases, each time with other numbers. It is told once, the gravest
 * first, and on a case that it cost if there is one.
 */
export function remarksIn(cases: CaseFeedback[]): Remark[] {
  const all = cases.flatMap((each) => each.findings.map((finding) => ({ finding, each })));
  const groups = groupBy(all, ({ finding }) =>
    JSON.stringify([finding.code, finding.lines?.[0], isAboutSource(finding) && finding.message]),
  );
  return [...groups.values()]
    .flatMap((group): Remark[] => {
      const first = group.find(({ finding, each }) => each.faults.includes(finding)) ?? group[0];
      if (!first) return [];
      const further = new Set(group.map(({ each }) => each).filter((each) => each !== first.each));
      return [{ finding: first.finding, cases: [first.each, ...further] }];
    })
    .sort((a, b) => Number(isError(b.finding)) - Number(isError(a.finding)));
}

/** Such as "Case 3, and likewise 4 and 7". */
export function whereShown({ finding, cases: [first, ...others] }: Remark): string {
  if (isAboutSource(finding)) return 'Every case';
  const likewise = others.map(({ number }) => number).join(', ');
  return `Case ${first.number}${likewise && `, and likewise ${likewise}`}`;
}
