import {
  ArrowLeftRight,
  ChartColumn,
  ChartNoAxesColumnIncreasing,
  Grid3x3,
  Pi,
  Plus,
  RotateCwSquare,
  Scan,
  Sigma,
  X,
  type LucideIcon,
} from 'lucide-react';
import { numbered } from '#common/base/format';
import { isFromPack } from '#common/files/problems/problem-pack';
import { builtInProblems, problemOf } from '#common/model/problems/catalogue';
import type { IconName } from '#common/model/problems/definition';
import { problemKey } from '#common/model/problems/problem-key';
import { useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { showExperiment } from '../opening/presets-and-snapshots';
import { removeProblem } from '../opening/problems';
import { CommandEntry, Entry } from './Entry';

const ICONS: Record<IconName, LucideIcon> = {
  grid: Grid3x3,
  arrows: ArrowLeftRight,
  'pi-sign': Pi,
  times: X,
  plus: Plus,
  sum: Sigma,
  flip: RotateCwSquare,
  window: Scan,
  bars: ChartColumn,
  stairs: ChartNoAxesColumnIncreasing,
};

/** Warpscope's own, and after them those that the user has opened. */
export function ProblemEntries() {
  const { experiment, requests, problems } = useControls();
  const shown = useApp((state) => state.page) === 'lab' ? experiment : undefined;
  const opened = Object.values(requests).filter(({ problem }) => problem);
  const titles = opened.map((request) => {
    const { title } = problemOf(request);
    const hasTwin = opened.some((other) => other !== request && problemOf(other).title === title);
    const isPacked = isFromPack(request.problem, problems[problemKey(request)]);
    return hasTwin && isPacked ? `Packed: ${title}` : title;
  });
  const labels = numbered([...builtInProblems.map(({ title }) => title), ...titles]);
  return (
    <>
      {builtInProblems.map(({ name, title, data: { icon } }) => (
        <CommandEntry
          key={name}
          command={`experiment:${name}`}
          icon={icon && ICONS[icon]}
          label={title}
          current={name === shown}
        />
      ))}
      {opened.map((request, index) => {
        const [key, icon] = [problemKey(request), request.problem?.icon];
        return (
          <Entry
            key={key}
            label={labels[builtInProblems.length + index] ?? ''}
            icon={icon && ICONS[icon]}
            hint={problems[key]?.origin?.path}
            current={key === shown}
            onChoose={() => showExperiment(key)}
            onRemove={() => removeProblem(key)}
          />
        );
      })}
    </>
  );
}
