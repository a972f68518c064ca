import type { ReactNode } from 'react';

export function Page({
  title,
  intro,
  actions,
  children,
}: {
  title: string;
  intro: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="page" tabIndex={0} role="region" aria-label={title}>
      <header>
        <div>
          <h1>{title}</h1>
          <p className="muted">{intro}</p>
        </div>
        <div className="row">{actions}</div>
      </header>
      {children}
    </div>
  );
}
