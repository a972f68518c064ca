import type { ReactNode } from 'react';

/** One row of the export dialog. */
export const Line = ({ label, children }: { label: string; children: ReactNode }) => (
  <>
    <span>{label}</span>
    <div className="row" role="group" aria-label={label}>
      {children}
    </div>
  </>
);
