/** What became of a program, in the one sentence that the window puts first. */
import { plural } from '../../base/format';
import type { ProgramSnapshot } from '../../files/program-snapshot';
import { isFaulty } from '../../model/run';
import { hasThreads, nameThreads } from '../code/kernel-pictures';
import { isAdvice } from '../tables/counts';
import { verdictText } from './words';

export interface ProgramHeadline {
  tone: 'good' | 'bad' | 'plain';
  text: string;
  /** The one to look at first, and the words of the button that leads to it. */
  finding?: { index: number; label: string };
}

/** The rest stands under its line. */
const firstSentence = (message: string): string => message.split(/(?<=\.) (?=[A-Z])/)[0] ?? '';

/** The compiler's messages have no full stop. */
const ended = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

export function programHeadline({ runs: [run] }: ProgramSnapshot): ProgramHeadline {
  const { status, findings } = run;
  const verdict = `${verdictText(run).replace(/^./, (first) => first.toUpperCase())}.`;
  const mistakes = findings.filter(({ severity }) => severity === 'error').length;
  const index = status === 'ok' ? findings.findIndex(isAdvice) : 0;
  const first = findings[index];
  const finding = first?.lines?.[0]
    ? { index, label: `Show ${hasThreads(first) ? nameThreads(first) : `line ${first.lines[0]}`}` }
    : undefined;
  if (status === 'ok') {
    const advice = first
      ? ` Findings has ${plural(findings.filter(isAdvice).length, 'piece')} of advice.`
      : '';
    return { tone: 'good', text: verdict + advice, finding };
  }
  const more = mistakes > 1 ? ` Findings has ${plural(mistakes - 1, 'more mistake')}.` : '';
  return {
    tone: isFaulty(run) || status === 'refused' ? 'bad' : 'plain',
    text:
      first && status !== 'cancelled'
        ? `${first.file ? `${first.file}: ` : ''}${ended(finding ? firstSentence(first.message) : first.message)}${more}`
        : verdict,
    finding,
  };
}
