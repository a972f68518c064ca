import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { WithTerms } from './Term';

/** Stands where something would be, and says why it is not and what to do. */
export function Empty({
  icon: Icon,
  title,
  children,
  action,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}) {
  return (
    <div className="empty">
      <Icon size={28} strokeWidth={1.5} aria-hidden />
      <h2>{title}</h2>
      {children && <p>{typeof children === 'string' ? <WithTerms text={children} /> : children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export const Waiting = ({ children }: { children: ReactNode }) => (
  <div className="empty waiting">
    <LoaderCircle size={22} className="spin" aria-hidden />
    <p>{children}</p>
  </div>
);
