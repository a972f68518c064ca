import type { ReactNode } from 'react';
import { WithTerms } from './Term';

interface Props {
  facts: [label: string, value: string][];
  /** Further rows, where text is not enough. */
  children?: ReactNode;
}

export const Facts = ({ facts, children }: Props) => (
  <dl className="facts">
    {facts.map(([label, value]) => (
      <div key={label}>
        <dt>
          <WithTerms text={label} />
        </dt>
        <dd>{value}</dd>
      </div>
    ))}
    {children}
  </dl>
);
