import { addressOfFinding } from '#common/model/finding-codes';
import { openManual } from '../stores/manual';

/** Leads to a finding's page in the manual. */
export function ExplainLink({ code }: { code?: string }) {
  const address = code && addressOfFinding(code);
  if (!address) return null;
  return (
    <button
      className="link explain"
      title={`The manual on ${code}, with an example`}
      onClick={() => openManual(address)}
    >
      Explain
    </button>
  );
}
