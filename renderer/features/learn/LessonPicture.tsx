/** What the answer in the editor does, in the lab's own views. */
import { Image } from 'lucide-react';
import { Suspense } from 'react';
import { problemOf } from '#common/model/problems/catalogue';
import { showsOutput } from '#common/model/problems/definition';
import type { CourseLesson } from '#common/views/course';
import { useAttempt } from '../../stores/lessons';
import { useProgramWorkspace } from '../../stores/programs';
import { useWorkspace, type Tab } from '../../stores/results';
import { Boundary } from '../../ui/Boundary';
import { Empty, Waiting } from '../../ui/Empty';
import { HeatmapView } from '../heatmap/HeatmapView';
import { ProgramViews } from '../programs/ProgramViews';
import { onDemand } from '../results/on-demand';
import { useSubject } from '../results/subject';
import { Tabs } from '../results/Tabs';
import WarpView from '../warp/WarpView';
import '../programs/programs.css';

const ChartView = onDemand(() => import('../charts/ChartView'));

interface Props {
  entry: CourseLesson;
}

const NoPicture = ({ entry }: Props) =>
  useAttempt(entry.key).stop ? (
    <Waiting>Running your code…</Waiting>
  ) : (
    <Empty icon={Image} title="No picture yet">
      It appears once your code has been checked.
    </Empty>
  );

export function KernelPicture({ entry }: Props) {
  const { result, tab: chosen } = useWorkspace();
  const subject = useSubject(result?.snapshot);
  if (!subject) return <NoPicture entry={entry} />;
  const output = problemOf(entry.on).views.find(showsOutput) ?? 'heatmap';
  const tab: Tab = chosen === 'warp' ? chosen : output;
  // Early lessons know of no warps, unless a finding leads there.
  const hasWarps = entry.lesson.view === 'warp' || tab === 'warp';
  return (
    <section className="results" aria-label="Picture">
      <Tabs tabs={hasWarps ? [output, 'warp'] : [output]} current={tab}>
        <Boundary key={tab}>
          <Suspense fallback={<Waiting>Loading…</Waiting>}>
            {tab === 'warp' ? (
              <WarpView subject={subject} />
            ) : tab === 'heatmap' ? (
              <HeatmapView subject={subject} run={subject.focus} heading="Your kernel" />
            ) : (
              <ChartView view={tab} />
            )}
          </Suspense>
        </Boundary>
      </Tabs>
    </section>
  );
}

export const ProgramPicture = ({ entry }: Props) =>
  useProgramWorkspace().check ? <ProgramViews /> : <NoPicture entry={entry} />;
