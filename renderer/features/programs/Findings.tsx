import { CircleCheck } from 'lucide-react';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import { linesOf } from '#common/views/code/follow-lines';
import { sourceOf } from '#common/views/programs/words';
import { pointAt } from '../../app/programs/line-links';
import type { Check } from '../../stores/programs';
import { Empty } from '../../ui/Empty';
import { FindingNote } from '../../ui/FindingNote';

/** A finding with the lines that it is about, each of which leads to the source. */
export function FindingCard({ snapshot, index }: { snapshot: ProgramSnapshot; index: number }) {
  const finding = snapshot.runs[0].findings[index];
  if (!finding) return null;
  const { file, lines = [] } = finding;
  const texts = linesOf(sourceOf(snapshot, finding));
  return (
    <div className="finding-card">
      <FindingNote finding={finding} />
      {lines.map((line) => (
        <button
          key={line}
          className="source-line"
          onClick={() => pointAt(snapshot, { file, line })}
        >
          <span className="muted">{file ? `${file}:${line}` : line}</span>
          <code className="clip">{texts[line - 1]?.trim()}</code>
        </button>
      ))}
    </div>
  );
}

export function FindingsView({ snapshot }: Check) {
  const [{ findings }] = snapshot.runs;
  if (findings.length === 0)
    return (
      <Empty icon={CircleCheck} title="Nothing was found">
        Warpscope does not know what the program is meant to print, so check that yourself.
      </Empty>
    );
  return (
    <div className="scrolled" tabIndex={0} role="group" aria-label="All findings">
      {findings.map((_, index) => (
        <FindingCard key={index} snapshot={snapshot} index={index} />
      ))}
    </div>
  );
}
