import type { Headline } from '../views/tables/headline';
import { casesText, type Mark } from './marks';

/** One right result must not speak for a kernel that is known to fail on other inputs. */
export function inViewOfCases(headline: Headline | undefined, marks: Mark[]): Headline | undefined {
  const failed = marks.filter(({ verdict }) => verdict === 'failed');
  if (headline?.tone !== 'good' || failed.length === 0) return headline;
  return {
    tone: 'bad',
    text: `Your kernel is right with these controls, but fails ${casesText(failed)}.`,
  };
}
