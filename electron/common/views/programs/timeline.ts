/** A program's steps as rows, beside a lane for the host and one for each buffer. */
import { range, sameJson } from '../../base/collections';
import type { ProgramBuffer, ProgramStory, Step } from '../../model/program-run';

const MOST_LANES = 8;
const LONGEST_LOOP = 12;
/** Fewer steps than this are not worth folding away. */
const LEAST_FOLDED = 4;

/** Either one step, or the later turns of the loop that the rows above went through. */
export type TimelineRow =
  { step: number } | { from: number; to: number; turns: number; period: number };

/** A step with a new finding or a new error is never folded away. */
const repeats = (step?: Step, earlier?: Step): boolean =>
  step !== undefined &&
  step.line === earlier?.line &&
  step.file === earlier?.file &&
  step.call === earlier?.call &&
  step.error === earlier.error &&
  sameJson(step.findings, earlier.findings) &&
  step.kind !== 'allocate' &&
  step.kind !== 'free';

function loopAt(steps: Step[], from: number): TimelineRow | undefined {
  for (let period = 1; period <= Math.min(LONGEST_LOOP, from); period++) {
    let length = 0;
    while (repeats(steps[from + length], steps[from + length - period])) length++;
    const turns = Math.floor(length / period);
    if (turns * period >= LEAST_FOLDED) return { from, to: from + turns * period, turns, period };
  }
  return undefined;
}

/** `opened` has the `from` of each loop whose turns are wanted one by one. */
export function timelineRows(steps: Step[], opened: number[] = []): TimelineRow[] {
  const rows: TimelineRow[] = [];
  for (let at = 0; at < steps.length;) {
    const row = loopAt(steps, at) ?? { step: at };
    const end = 'step' in row ? at + 1 : row.to;
    if (opened.includes(at)) rows.push(...range(end - at).map((later) => ({ step: at + later })));
    else rows.push(row);
    at = end;
  }
  return rows;
}

export interface Lane {
  buffer: ProgramBuffer;
  /** The steps that allocate and free it. A variable has neither, and a leak no end. */
  from: number;
  to: number;
}

function lifeOf({ timeline }: ProgramStory, buffer: ProgramBuffer): Lane {
  const stepOf = (wanted: Step['kind']) =>
    timeline.findIndex(
      ({ kind, buffer: number, error }) => kind === wanted && number === buffer.number && !error,
    );
  const freed = stepOf('free');
  return { buffer, from: stepOf('allocate'), to: freed < 0 ? Infinity : freed };
}

export const lanesOf = (story: ProgramStory): Lane[] =>
  story.buffers.slice(0, MOST_LANES).map((buffer) => lifeOf(story, buffer));

/** What a step does on a lane. Lane 0 is the host's memory. */
export interface Touch {
  lane: number;
  kind: 'reads' | 'writes' | 'begins' | 'ends';
}

export function touchesOf({ launches }: ProgramStory, lanes: Lane[], step: Step): Touch[] {
  const on = (kind: Touch['kind'], number: number | undefined): Touch[] => {
    const lane = number ? lanes.findIndex(({ buffer }) => buffer.number === number) + 1 : 0;
    return lane > 0 || !number ? [{ lane, kind }] : [];
  };
  if (step.kind === 'launch')
    return (launches[(step.launch ?? 0) - 1]?.buffers ?? []).flatMap(({ buffer, writes }) =>
      on(writes ? 'writes' : 'reads', buffer),
    );
  if (step.error) return [];
  if (step.kind === 'copy') return [...on('reads', step.from), ...on('writes', step.buffer)];
  const kinds: Partial<Record<Step['kind'], Touch['kind']>> = {
    allocate: 'begins',
    free: 'ends',
    set: 'writes',
  };
  const kind = kinds[step.kind];
  return kind && step.buffer ? on(kind, step.buffer) : [];
}

/** The numbers of the launches that ran while the buffer was there. */
export function launchesDuring(story: ProgramStory, buffer: ProgramBuffer): number[] {
  const { from, to } = lifeOf(story, buffer);
  return story.timeline.flatMap(({ kind, launch }, at) =>
    kind === 'launch' &&
    launch &&
    from < at &&
    at < to &&
    story.launches[launch - 1] &&
    story.launches[launch - 1]?.status !== 'refused'
      ? [launch]
      : [],
  );
}
