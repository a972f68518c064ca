import type { ReactNode } from 'react';
import { changeWorkspace, type Tab } from '../../stores/results';
import { TabStrip } from '../../ui/TabStrip';

const LABELS: Record<Tab, string> = {
  heatmap: 'Heatmap',
  sum: 'Sum',
  bars: 'Bars',
  curve: 'Curve',
  warp: 'Warp',
  cases: 'Cases',
  convergence: 'Convergence',
  bandwidth: 'Bandwidth',
  speedup: 'Speedup',
  blocks: 'Timeline',
  phases: 'Timeline',
  roofline: 'Roofline',
  timing: 'Timing',
  sweep: 'Sweep',
  compare: 'Compare',
  code: 'Code',
  task: 'Task',
};

export const Tabs = ({ tabs, ...rest }: { tabs: Tab[]; current: Tab; children: ReactNode }) => (
  <TabStrip
    tabs={tabs.map((tab) => [tab, LABELS[tab]])}
    onChange={(tab) => changeWorkspace({ tab })}
    {...rest}
  />
);
