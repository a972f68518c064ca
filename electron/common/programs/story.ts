/** Collects what a program does, within the bounds of a snapshot. */
import { groupBy, sum, unique } from '../base/collections';
import { excused } from '../judging/allowing';
import {
  MOST_LAUNCHES,
  MOST_STEPS,
  type Place,
  type ProgramLaunch,
  type ProgramRun,
  type Step,
} from '../model/program-run';
import type { LineCost } from '../model/replay';
import type { Finding } from '../model/run';
import type { FindingCode } from '../model/finding-codes';

const MOST_FINDINGS = 100;
const SEVERITIES: Finding['severity'][] = ['error', 'warning', 'note'];

/** The `file` and `lines` of a finding. A place in another file than the first is left to its message. */
function linesAt(...places: (Place | undefined)[]): Pick<Finding, 'file' | 'lines'> {
  const known = places.filter((place): place is Place & { line: number } => Boolean(place?.line));
  const file = known[0]?.file;
  const lines = [...new Set(known.filter((place) => place.file === file).map(({ line }) => line))];
  return { ...(file && { file }), ...(lines.length > 0 && { lines }) };
}

/** With its leading space. */
export const onLineOf = ({ file, line }: Place): string =>
  line ? ` on line ${line}${file ? ` of ${file}` : ''}` : '';

export const findingAt = (
  severity: Finding['severity'],
  code: FindingCode,
  message: string,
  ...places: (Place | undefined)[]
): Finding => ({ code, severity, message, ...linesAt(...places) });

function summed(costs: LineCost[]): LineCost[] {
  return [...groupBy(costs, ({ file, line }) => `${line} ${file}`).values()].map((group) => {
    const total = (field: Exclude<keyof LineCost, 'file'>) => sum(group.map((cost) => cost[field]));
    return {
      ...(group[0] as LineCost),
      instructions: total('instructions'),
      sectors: total('sectors'),
      idealSectors: total('idealSectors'),
      wavefronts: total('wavefronts'),
      idealWavefronts: total('idealWavefronts'),
    };
  });
}

export class Story {
  readonly findings: Finding[] = [];
  readonly launches: ProgramLaunch[] = [];
  launchCount = 0;
  private readonly steps: Step[] = [];
  private stepCount = 0;
  private readonly causes = new Map<string, number>();
  private costs: LineCost[] = [];

  constructor(private readonly allowed: readonly string[] = []) {}

  /** A loop makes one mistake many times. The first is kept, and this answers with its index. */
  note(found: Finding): number[] {
    const [finding = found] = excused([found], this.allowed);
    const cause = JSON.stringify([
      finding.code,
      finding.severity,
      finding.file,
      finding.lines?.[0],
    ]);
    const fits = this.findings.length < MOST_FINDINGS * (finding.severity === 'error' ? 2 : 1);
    if (!this.causes.has(cause) && fits) this.causes.set(cause, this.findings.push(finding) - 1);
    const index = this.causes.get(cause);
    return index === undefined ? [] : [index];
  }

  addStep(step: Step): void {
    if (this.stepCount++ < MOST_STEPS) this.steps.push(step);
  }

  addLaunch(launch: Omit<ProgramLaunch, 'number'>): ProgramLaunch {
    const numbered = { number: ++this.launchCount, ...launch };
    if (numbered.number <= MOST_LAUNCHES) this.launches.push(numbered);
    return numbered;
  }

  /** For a fault that shows only after its launch has ended. */
  blameLaunch(number: number, indices: number[]): void {
    const launch = this.launches[number - 1];
    if (!launch) return;
    launch.findings = unique([...launch.findings, ...indices]);
    if (
      launch.status === 'ok' &&
      indices.some((index) => this.findings[index]?.severity === 'error')
    )
      launch.status = 'wrong';
  }

  addCosts(costs: LineCost[]): void {
    this.costs = summed([...this.costs, ...costs]);
  }

  /** The gravest findings come first, and the indices follow them. */
  told(): Pick<ProgramRun, 'findings' | 'costs'> & {
    launches: ProgramLaunch[];
    timeline: Step[];
    omittedSteps: number;
  } {
    const rankOf = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
    const findings = [...this.findings].sort((a, b) => rankOf(a) - rankOf(b));
    const moved = (indices: number[]): number[] =>
      [...new Set(indices)].map((index) => findings.indexOf(this.findings[index] as Finding));
    return {
      findings,
      costs: [...this.costs].sort(
        (a, b) => (a.file ?? '').localeCompare(b.file ?? '') || a.line - b.line,
      ),
      launches: this.launches.map((launch) => ({ ...launch, findings: moved(launch.findings) })),
      timeline: this.steps.map(({ findings: found, ...step }) =>
        found?.length ? { ...step, findings: moved(found) } : step,
      ),
      omittedSteps: this.stepCount - this.steps.length,
    };
  }
}
