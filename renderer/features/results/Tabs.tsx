import type { KeyboardEvent, ReactNode } from 'react';
import { changeWorkspace, type Tab } from '../../stores/results';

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

export function Tabs({
  tabs,
  current,
  children,
}: {
  tabs: Tab[];
  current: Tab;
  children: ReactNode;
}) {
  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const at = tabs.indexOf(current);
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (wanted === undefined) return;
    const index = (wanted + tabs.length) % tabs.length;
    changeWorkspace({ tab: tabs[index] });
    (currentTarget.children[index] as HTMLElement).focus();
  }
  return (
    <>
      <div className="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab}
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => changeWorkspace({ tab })}
          >
            {LABELS[tab]}
          </button>
        ))}
      </div>
      <div className="view" role="tabpanel" aria-label={LABELS[current]}>
        {children}
      </div>
    </>
  );
}
