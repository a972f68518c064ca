/** The accesses of the GPU's work that the host has not waited for, and what would clash with them. */
import type { Place } from '../model/program-run';
import { PAGE_BYTES, wholePages, type Buffer, type Span } from './buffers';
import { covers, type Progress, type Work } from './streams';

export interface PendingAccess {
  buffer: Buffer;
  kind: 'read' | 'write' | 'atomic';
  /** Its first and last bytes are touched for certain, and with `isDense`, all between. */
  span: Span;
  isDense: boolean;
  work: Work;
  /** Such as "the launch of add". */
  what: string;
  place: Place;
}

/** As mprotect takes them. */
export const Protection = { none: 0, read: 1, all: 3 } as const;

const holds = ([begin, end]: Span, offset: number): boolean => offset >= begin && offset < end;

/** Two kernels may share a span and yet no byte, so only what is certain counts. */
function shareAByte(a: PendingAccess, b: PendingAccess): boolean {
  const hasEndOf = ({ span, isDense }: PendingAccess, other: PendingAccess): boolean =>
    isDense && [other.span[0], other.span[1] - 1].some((offset) => holds(span, offset));
  return hasEndOf(a, b) || hasEndOf(b, a) || a.span[0] === b.span[0] || a.span[1] === b.span[1];
}

export class PendingAccesses {
  private readonly byBuffer = new Map<Buffer, Map<string, PendingAccess>>();

  /** Answers with an earlier access that nothing puts before this one. */
  add(access: PendingAccess): PendingAccess | undefined {
    const { buffer, kind, span, work } = access;
    const known = this.byBuffer.get(buffer) ?? new Map<string, PendingAccess>();
    const clash = [...known.values()].find(
      (earlier) =>
        earlier.work.stream !== work.stream &&
        (earlier.kind !== kind || kind === 'write') &&
        !covers(work.after, earlier.work) &&
        shareAByte(earlier, access),
    );
    // A loop's later turn stands for its earlier ones.
    this.byBuffer.set(buffer, known.set([work.stream, kind, ...span].join(), access));
    return clash;
  }

  /** Drops what is done, and answers with the buffers that it concerned. */
  settle(done: Progress): Buffer[] {
    return [...this.byBuffer].flatMap(([buffer, known]) => {
      const before = known.size;
      for (const [key, { work }] of known) if (covers(done, work)) known.delete(key);
      if (known.size === 0) this.byBuffer.delete(buffer);
      return known.size < before ? [buffer] : [];
    });
  }

  forget(buffer: Buffer): void {
    this.byBuffer.delete(buffer);
  }

  buffers(): Buffer[] {
    return [...this.byBuffer.keys()];
  }

  /** Whole pages. A later one overrides an earlier. */
  protectionOf(buffer: Buffer, done: Progress): { span: Span; protection: number }[] {
    const pagesOf = ({ span: [begin, end], kind }: PendingAccess) => ({
      span: [begin - (begin % PAGE_BYTES), wholePages(end)] as Span,
      protection: kind === 'read' ? Protection.read : Protection.none,
    });
    return [
      { span: [0, wholePages(buffer.bytes)], protection: Protection.all },
      ...this.notDone(buffer, done)
        .map(pagesOf)
        .sort((a, b) => b.protection - a.protection),
    ];
  }

  /** What the host has run into, by a fault at this offset. The fault may be only the page's. */
  clashWithHost(buffer: Buffer, offset: number, done: Progress): PendingAccess | undefined {
    const here = this.notDone(buffer, done).filter(({ span }) => holds(span, offset));
    const page = this.protectionOf(buffer, done).findLast(({ span }) => holds(span, offset));
    // Only a write can fault on a page that may be read.
    return here.find(({ kind }) => kind !== 'read' || page?.protection === Protection.read);
  }

  private notDone(buffer: Buffer, done: Progress): PendingAccess[] {
    return [...(this.byBuffer.get(buffer)?.values() ?? [])].filter(
      ({ work }) => !covers(done, work),
    );
  }
}
