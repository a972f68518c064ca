/** All that can be said of one snapshot by itself. */
import { describeRequest, describeRun } from '../model/describe';
import { commandLine } from '../views/exports/command-line';
import type { Snapshot } from '../files/snapshot';
import { outcomeOf } from '../files/summary';
import { isOwnRun } from '../model/source/own-kernel';
import { machineName } from '../model/machine';
import type { Run } from '../model/run';
import { APP } from '../protocol/session';
import { checkAnswers, type Checking } from './answers';
import { gapsIn, strangeVariants } from './completeness';
import { contradictions } from './consistency';
import type { FileReport, FileFault } from './report';
import { resultKindOf } from '../judging/results/kinds';

/** A sweep is expected to stray into these. */
const REFUSALS = [
  'block-too-large',
  'grid-too-large',
  'shared-memory-too-large',
  'out-of-memory',
  'overflow',
];

function faultOf({ status, findings }: Run, { request }: Snapshot): FileFault['kind'] | undefined {
  if (status === 'wrong' || status === 'failed') return status;
  const expected = request.sweep && findings.some(({ code }) => REFUSALS.includes(code));
  return status === 'refused' && !expected ? status : undefined;
}

/** Why nothing can be worked out for a run that should have an answer. */
function doubtAbout(run: Run): string | undefined {
  const { status, problem } = run;
  if (status === 'cancelled') return 'it was cancelled';
  if (problem && status === 'ok')
    return "only the file's own reference knows the answer, and verify runs no code from a file";
  if (!isOwnRun(run)) return undefined;
  if (status === 'skipped' || status === 'unavailable') return "the file's own kernel did not run";
  return status === 'ok' ? resultKindOf(run).whyUnverifiable?.(run) : undefined;
}

export async function reportOn(
  file: string,
  snapshot: Snapshot,
  checking: Checking,
): Promise<FileReport> {
  const { request, runs, title, machine, app } = snapshot;
  const { variants } = checking.checker;
  const about = (run: Run, what: string) => `${describeRun(request, run)}: ${what}`;

  const contradicted = contradictions(snapshot, variants);
  const suspects = new Set(contradicted.map(({ run }) => run));
  const checked = await checkAnswers(
    snapshot,
    runs.filter((run) => run.status === 'ok' && !suspects.has(run) && !doubtAbout(run)),
    checking,
  );
  const strange = strangeVariants(snapshot, variants);
  const isOurs = app.version === APP.version;

  const problems: FileFault[] = [
    ...runs.flatMap((run) => {
      const kind = faultOf(run, snapshot);
      return kind ? [{ kind, message: about(run, run.findings[0]?.message ?? run.status) }] : [];
    }),
    ...[
      ...gapsIn(snapshot),
      ...(isOurs ? strange : []),
      ...contradicted.map(({ run, what }) => about(run, `${what}.`)),
      ...checked.flatMap(({ run, difference }) => (difference ? about(run, `${difference}.`) : [])),
    ].map((message): FileFault => ({ kind: 'altered', message })),
  ];
  if (problems.length === 0 && !runs.some(({ status }) => status === 'ok'))
    problems.push({ kind: 'empty', message: 'None of its runs has a result.' });

  return {
    file,
    title,
    request: describeRequest(request),
    command: commandLine(request),
    machine: machineName(machine),
    outcome: outcomeOf(snapshot),
    recomputed: checked.filter(({ unchecked }) => !unchecked).length,
    notRecomputed: [
      ...(isOurs ? [] : strange.map((what) => `Another version made it. ${what}`)),
      ...[...runs.map((run) => ({ run, unchecked: doubtAbout(run) })), ...checked].flatMap(
        ({ run, unchecked }) => (unchecked ? about(run, unchecked) : []),
      ),
    ],
    problems,
  };
}
