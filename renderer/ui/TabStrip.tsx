import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Tab> {
  tabs: [tab: Tab, label: string][];
  current: Tab;
  onChange: (tab: Tab) => void;
  /** What the current tab shows. */
  children: ReactNode;
}

export function TabStrip<Tab extends string>({ tabs, current, onChange, children }: Props<Tab>) {
  const at = tabs.findIndex(([tab]) => tab === current);
  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (wanted === undefined) return;
    const index = (wanted + tabs.length) % tabs.length;
    onChange(tabs[index]?.[0] ?? current);
    (currentTarget.children[index] as HTMLElement).focus();
  }
  return (
    <>
      <div className="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
        {tabs.map(([tab, label]) => (
          <button
            key={tab}
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChange(tab)}
          >
            {label}
          </button>
        ))}
      </div>
      <div className="view" role="tabpanel" aria-label={tabs[at]?.[1]}>
        {children}
      </div>
    </>
  );
}
