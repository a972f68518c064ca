import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { Params } from '#common/base/params/param';
import type { Finding } from '#common/model/run';
import { ExplainLink } from './ExplainLink';
import { WithTerms } from './Term';

const SEVERITY_ICONS = { error: CircleX, warning: TriangleAlert, note: Info };

export function FindingNote({
  finding: { code, severity, message, fix },
  onFix,
}: {
  /** One without a code is a plain message in the same look. */
  finding: Omit<Finding, 'code'> & { code?: string };
  onFix?: (params: Params) => void;
}) {
  const Icon = SEVERITY_ICONS[severity];
  return (
    <div className={`finding ${severity}`}>
      <Icon size={14} aria-label={severity} role="img" />
      <p>
        <WithTerms text={message} />{' '}
        {fix && onFix && (
          <button className="link" onClick={() => onFix(fix.params)}>
            {fix.label}
          </button>
        )}{' '}
        <ExplainLink code={code} />
      </p>
    </div>
  );
}
