import {
  CircleCheck,
  CircleX,
  Download,
  FileText,
  Info,
  LoaderCircle,
  ShieldAlert,
} from 'lucide-react';
import { dateWriter } from '#common/files/summary';
import { programHeadline, type ProgramHeadline } from '#common/views/programs/headline';
import { perform, shortcutOf } from '../../app/commands';
import { showFinding } from '../../app/programs/line-links';
import { useIsChecking, useListing, useProgramWorkspace } from '../../stores/programs';
import { useResults } from '../../stores/results';
import { Button } from '../../ui/Button';
import { ExplainLink } from '../../ui/ExplainLink';
import { WithTerms } from '../../ui/Term';

const ICONS = { good: CircleCheck, bad: CircleX, plain: Info };
const writeDate = dateWriter();

function Notes() {
  const [{ hasRun }, { check }] = [useListing(), useProgramWorkspace()];
  const opened = check && !check.job ? check.snapshot : undefined;
  return (
    <>
      {opened && (
        <div className="context" tabIndex={0} role="note">
          <FileText size={15} aria-hidden />
          <p>
            <b>{opened.title || 'A saved run'}.</b> Replayed on {opened.machine.cpu.name},{' '}
            {writeDate(opened.createdAt)}. {opened.notes}
          </p>
        </div>
      )}
      {!hasRun && (
        <div className="context foreign" role="note">
          <ShieldAlert size={15} aria-hidden />
          <p>
            <b>Run starts this program with your rights.</b> Like any program, it could then read,
            change or delete your files, so run only what you trust.
          </p>
        </div>
      )}
    </>
  );
}

/** `change` is what has changed since the result on show. */
export function ProgramBanner({ change }: { change?: string }) {
  const [{ check, failure, unreadable }, checking] = [useProgramWorkspace(), useIsChecking()];
  const label = useResults(({ activity }) => activity?.label);
  const trouble = unreadable ?? failure;
  const verdict = check && programHeadline(check.snapshot);
  const outdated: ProgramHeadline = {
    tone: 'plain',
    text: `${change} has changed since this result.`,
  };
  const settled = trouble ? { tone: 'bad' as const, text: trouble } : change ? outdated : verdict;
  const headline: ProgramHeadline | undefined = checking ? undefined : settled;
  const Icon = headline ? ICONS[headline.tone] : checking ? LoaderCircle : Info;
  const { finding } = headline ?? {};
  return (
    <>
      <div className="banner" data-tone={headline?.tone} aria-busy={checking}>
        <Icon size={17} className={checking ? 'spin' : undefined} aria-hidden />
        <p role="status">
          <WithTerms
            text={
              headline?.text ?? (checking ? `${label}…` : 'Nothing has been compiled or run yet.')
            }
          />
        </p>
        {headline === verdict && verdict?.tone !== 'good' && (
          <ExplainLink code={check?.snapshot.runs[0].findings[0]?.code} />
        )}
        {check && finding && (
          <Button look="primary" onClick={() => showFinding(check.snapshot, finding.index)}>
            {finding.label}
          </Button>
        )}
        {headline === outdated && (
          <Button look="primary" onClick={() => perform('run')}>
            Run again
          </Button>
        )}
        <div className="spacer" />
        <Button
          icon={Download}
          title={shortcutOf('export')}
          disabled={!check || checking}
          onClick={() => perform('export')}
        >
          Export
        </Button>
      </div>
      <Notes />
    </>
  );
}
