import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { Params } from '#common/base/params/param';
import type { Finding } from '#common/model/run';

const SEVERITY_ICONS = { error: CircleX, warning: TriangleAlert, note: Info };

export function FindingNote({
  finding: { severity, message, fix },
  onFix,
}: {
  finding: Finding;
  onFix?: (params: Params) => void;
}) {
  const Icon = SEVERITY_ICONS[severity];
  return (
    <div className={`finding ${severity}`}>
      <Icon size={14} aria-label={severity} role="img" />
      <p>
        {message}{' '}
        {fix && onFix && (
          <button className="link" onClick={() => onFix(fix.params)}>
            {fix.label}
          </button>
        )}
      </p>
    </div>
  );
}
