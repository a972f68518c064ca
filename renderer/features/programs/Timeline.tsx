import { CircleX, ListX, TriangleAlert } from 'lucide-react';
import { memo, useMemo, useState } from 'react';
import { count, plural } from '#common/base/format';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import { lanesOf, timelineRows, touchesOf, type Lane } from '#common/views/programs/timeline';
import { placeText, stepText } from '#common/views/programs/words';
import { showStep } from '../../app/programs/line-links';
import { changeProgramWorkspace, useProgramWorkspace, type Check } from '../../stores/programs';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { FindingNote } from '../../ui/FindingNote';
import { LaneNames, Lanes, Mark } from './Lanes';
import { unique } from '#common/base/collections';
import { isAdvice } from '#common/views/tables/counts';
import './timeline.css';

interface RowProps {
  snapshot: ProgramSnapshot;
  lanes: Lane[];
  at: number;
  chosen: boolean;
}

const StepRow = memo(function StepRow({ snapshot, lanes, at, chosen }: RowProps) {
  const [{ program, findings }] = snapshot.runs;
  const step = program.timeline[at];
  if (!step) return null;
  const launch = step.kind === 'launch' ? program.launches[(step.launch ?? 0) - 1] : undefined;
  const found = unique([...(step.findings ?? []), ...(launch?.findings ?? [])]).flatMap(
    (index) => findings[index] ?? [],
  );
  const isBad = step.error !== undefined || found.some(({ severity }) => severity === 'error');
  const tone = isBad ? 'bad' : found.some(isAdvice) ? 'advice' : undefined;
  const Icon = tone === 'bad' ? CircleX : TriangleAlert;
  const text = stepText(program, step);
  return (
    <li className="step" data-kind={step.kind} data-tone={tone} aria-current={chosen || undefined}>
      <Lanes lanes={lanes} at={at} touches={touchesOf(program, lanes, step)} />
      <div>
        <button title={`${placeText(step)} ${text}`} onClick={() => showStep(snapshot, at)}>
          <span className="clip">{text}</span>
          {tone && <Icon size={13} role="img" aria-label={tone === 'bad' ? 'mistake' : 'advice'} />}
          <span className="step-line">{step.line}</span>
        </button>
        {chosen && found.map((finding, index) => <FindingNote key={index} finding={finding} />)}
        {chosen && launch && (
          <div className="row">
            <Button small onClick={() => changeProgramWorkspace({ tab: 'launch' })}>
              Shape and costs
            </Button>
            <Button
              small
              onClick={() => changeProgramWorkspace({ tab: 'buffers', buffer: undefined })}
            >
              Buffers after it
            </Button>
          </div>
        )}
      </div>
    </li>
  );
});

const Key = ({ kind, label }: { kind: 'reads' | 'writes'; label: string }) => (
  <span>
    <svg className="lanes" width={12} height={24} aria-hidden>
      <Mark kind={kind} x={5} />
    </svg>
    {label}
  </span>
);

export function Timeline({ snapshot }: Check) {
  const { step: chosen } = useProgramWorkspace();
  const [{ program }] = snapshot.runs;
  const [opened, setOpened] = useState<number[]>([]);
  const lanes = useMemo(() => lanesOf(program), [program]);
  const rows = useMemo(() => timelineRows(program.timeline, opened), [program, opened]);
  if (rows.length === 0) return <Empty icon={ListX} title="It made no CUDA call" />;
  return (
    <div className="timeline">
      <header>
        <LaneNames lanes={lanes} />
        <Key kind="reads" label="read" />
        <Key kind="writes" label="written" />
        <span className="step-line">Line</span>
      </header>
      <ol aria-label="Timeline">
        {rows.map((row) =>
          'step' in row ? (
            <StepRow
              key={row.step}
              snapshot={snapshot}
              lanes={lanes}
              at={row.step}
              chosen={row.step === chosen}
            />
          ) : (
            <li key={`loop ${row.from}`} className="step" data-kind="loop">
              <Lanes lanes={lanes} at={row.from} />
              <div>
                <button title="Show each" onClick={() => setOpened([...opened, row.from])}>
                  {row.period === 1 ? 'The same step' : `The last ${row.period} steps`},{' '}
                  {plural(row.turns, 'more time')}…
                </button>
              </div>
            </li>
          ),
        )}
      </ol>
      {Boolean(program.omitted?.steps) && (
        <p className="caption">
          {count(program.omitted?.steps ?? 0)} later steps were checked, but are not listed.
        </p>
      )}
    </div>
  );
}
