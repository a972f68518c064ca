import { CircleCheck, CircleX, Download, GitCompareArrows, Info, LoaderCircle } from 'lucide-react';
import { inViewOfCases } from '#common/grading/headline';
import type { Subject } from '#common/views/charts/figure';
import { headlineOf, type Headline } from '#common/views/tables/headline';
import { nameThreads } from '#common/views/code/kernel-pictures';
import { perform, shortcutOf } from '../../app/commands';
import { showFinding } from '../../app/line-links';
import { applyFix, isStale } from '../../app/running/running';
import { useMarksOfKernel } from '../../stores/case-tests';
import { useControls, useRequest } from '../../stores/controls';
import { toggleBaseline, useIsRunning, useResults, useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { ExplainLink } from '../../ui/ExplainLink';
import { WithTerms } from '../../ui/Term';

const ICONS = { good: CircleCheck, bad: CircleX, plain: Info };

export function useIsStale(): boolean {
  const { result } = useWorkspace();
  const request = useRequest();
  const options = useControls((state) => state.options);
  return result !== undefined && isStale(result, request, options);
}

export function Banner({ subject }: { subject?: Subject }) {
  const { result, problem, comparedWith } = useWorkspace();
  const [running, stale] = [useIsRunning(), useIsStale()];
  const verdict = inViewOfCases(
    subject && headlineOf(subject.snapshot, subject.baseline, result?.pending),
    useMarksOfKernel(),
  );
  const { kernel } = useRequest();
  const replaying = useResults(({ activity }) => activity?.automatic) && kernel;
  const edited = kernel && kernel.source !== result?.snapshot.request.kernel?.source;
  const outdated: Headline = {
    tone: 'plain',
    text: `${edited ? 'The kernel has' : 'The controls have'} changed since this result.`,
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
  const about = headline === verdict && kernel ? verdict?.about : undefined;
  const quoted = result?.snapshot.runs
    .flatMap(({ findings }) => findings)
    .find(({ message }) => headline?.text.includes(message));
  const working = replaying ? 'Replaying…' : 'Verifying, then timing…';
  const finished = result && !running;

  return (
    <div className="banner" data-tone={headline?.tone} aria-busy={running}>
      <Icon size={17} className={headline || !running ? undefined : 'spin'} aria-hidden />
      <p role="status">
        <WithTerms text={headline?.text ?? (running ? working : 'Nothing has run yet.')} />
      </p>
      <ExplainLink code={quoted?.code} />
      {fix && (
        <Button look="primary" onClick={() => applyFix(fix.params)}>
          {fix.label}
        </Button>
      )}
      {about && (
        <Button
          look="primary"
          onClick={() =>
            showFinding({ run: about.run, source: kernel?.source ?? '' }, about.finding)
          }
        >
          Show {nameThreads(about.finding)}
        </Button>
      )}
      {headline === outdated && (
        <Button look="primary" onClick={() => perform('run')}>
          Run again
        </Button>
      )}
      <div className="spacer" />
      <Button
        icon={GitCompareArrows}
        title="Later runs are compared with this one, in the Compare tab"
        disabled={!finished}
        aria-pressed={result !== undefined && comparedWith?.createdAt === result.snapshot.createdAt}
        onClick={toggleBaseline}
      >
        Baseline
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
