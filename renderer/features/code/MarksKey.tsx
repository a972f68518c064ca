import { CircleX, TriangleAlert } from 'lucide-react';
import { ABOUT_COST_BARS } from '#common/views/code/cost-bars';
import type { Marks } from './line-marks';

/** Leads to each finding, wherever the editor is scrolled to, and says what the bars are. */
export function MarksKey({ marks: { notes, bars, stale } }: { marks: Marks }) {
  const findings = notes.filter(({ show }) => show);
  if (findings.length + bars.length === 0) return null;
  return (
    <div className="marks-key" role="group" aria-label="Findings and costs">
      {findings.map(({ line, tone, text, show }, index) => {
        const Icon = tone === 'bad' ? CircleX : TriangleAlert;
        return (
          <button key={index} data-tone={stale ? undefined : tone} title={text} onClick={show}>
            <Icon size={13} aria-hidden />
            Line {line}
          </button>
        );
      })}
      <span title={ABOUT_COST_BARS}>
        {stale
          ? 'These marks are from before your last change.'
          : bars.length > 0 &&
            'The bars are counts from a replay, not times. Click one to see a warp.'}
      </span>
    </div>
  );
}
