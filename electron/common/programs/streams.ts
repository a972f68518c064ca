/**
 * What is certain to be done before what, on any GPU. The emulator does each piece of work as soon
 * as it is asked for, so only this knows that the host has not waited for it.
 */

/** For each stream, how many of its pieces of work are certain to be done. */
export type Progress = ReadonlyMap<number, number>;

export interface Work {
  stream: number;
  /** Its place in the stream, from 1. */
  rank: number;
  /** What is done before it starts. */
  after: Progress;
}

export const DEFAULT_STREAM = 0;

export const covers = (progress: Progress, { stream, rank }: Omit<Work, 'after'>): boolean =>
  (progress.get(stream) ?? 0) >= rank;

function joined(all: Progress[]): Map<number, number> {
  const most = new Map<number, number>();
  for (const progress of all)
    for (const [stream, rank] of progress) most.set(stream, Math.max(rank, most.get(stream) ?? 0));
  return most;
}

export class Streams {
  /** What the host knows to be done. */
  host: Progress = new Map();
  /** `end` is what is done once all of the stream's work is. */
  private readonly all = [{ isBlocking: true, end: this.host }];

  /** A blocking stream and the default one wait for each other. */
  create(isBlocking: boolean): number {
    return this.all.push({ isBlocking, end: new Map() }) - 1;
  }

  /** What new work in this stream comes after. */
  endOf(stream: number): Progress {
    const waitsFor = this.all.filter(
      ({ isBlocking }, other) =>
        other === stream ||
        (stream === DEFAULT_STREAM
          ? isBlocking
          : other === DEFAULT_STREAM && this.all[stream]?.isBlocking),
    );
    return joined([this.host, ...waitsFor.map(({ end }) => end)]);
  }

  endOfAll(): Progress {
    return joined(this.all.map(({ end }) => end));
  }

  enqueue(stream: number): Work {
    const after = this.endOf(stream);
    const rank = (after.get(stream) ?? 0) + 1;
    this.holdUntil(stream, new Map([[stream, rank]]));
    return { stream, rank, after };
  }

  /** Later work in this stream waits for `progress`. */
  holdUntil(stream: number, progress: Progress): void {
    const held = this.all[stream];
    if (held) held.end = joined([this.endOf(stream), progress]);
  }

  wait(progress: Progress): void {
    this.host = joined([this.host, progress]);
  }
}
