import { CircleCheck, CircleX, Download, Info, LoaderCircle, Pin } from 'lucide-react';
import type { Subject } from '#common/charts/figure';
import { headlineOf, type Headline } from '#common/headline';
import { perform, shortcutOf } from '../../app/commands';
import { togglePin } from '../../app/opening';
import { applyFix, isStale } from '../../app/running';
import { useControls, useRequest } from '../../stores/controls';
import { useIsRunning, useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';

const ICONS = { good: CircleCheck, bad: CircleX, plain: Info };

export function useIsStale(): boolean {
  const { result } = useWorkspace();
  const request = useRequest();
  const options = useControls((state) => state.options);
  return result !== undefined && isStale(result, request, options);
}

export function Banner({ subject }: { subject?: Subject }) {
  const { result, problem, pinned } = useWorkspace();
  const [running, stale] = [useIsRunning(), useIsStale()];
  const verdict = subject && headlineOf(subject.snapshot, subject.baseline, result?.pending);
  const outdated: Headline = {
    tone: 'plain',
    text: 'The controls have changed since this result.',
  };
  const headline = problem
    ? { tone: 'bad' as const, text: problem }
    : stale
      ? running
        ? undefined
        : outdated
      : verdict;
  const Icon = headline ? ICONS[headline.tone] : running ? LoaderCircle : Info;
  const fix = headline === verdict ? verdict?.fix : undefined;
  const finished = result && !running;

  return (
    <div className="banner" data-tone={headline?.tone} aria-busy={running}>
      <Icon size={17} className={headline || !running ? undefined : 'spin'} aria-hidden />
      <p role="status">
        {headline?.text ?? (running ? 'Verifying, then timing…' : 'Nothing has run yet.')}
      </p>
      {fix && (
        <Button look="primary" onClick={() => applyFix(fix.params)}>
          {fix.label}
        </Button>
      )}
      {headline === outdated && (
        <Button look="primary" onClick={() => perform('run')}>
          Run again
        </Button>
      )}
      <div className="spacer" />
      <Button
        icon={Pin}
        title="Keep this as the baseline for later runs"
        disabled={!finished}
        aria-pressed={result !== undefined && pinned?.createdAt === result.snapshot.createdAt}
        onClick={togglePin}
      >
        Pin
      </Button>
      <Button
        icon={Download}
        title={shortcutOf('export')}
        disabled={!finished}
        onClick={() => perform('export')}
      >
        Export
      </Button>
    </div>
  );
}
