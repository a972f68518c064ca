import { LRUCache } from 'lru-cache';

interface Entry<Result> {
  result: Promise<Result>;
  unwanted: AbortController;
  waiting: number;
  done: boolean;
}

/** A cache of work that several callers may wait for. It is cancelled once all of them have left. */
export class SharedWork<Result> {
  private readonly entries: LRUCache<string, Entry<Result>>;

  constructor(mostEntries: number) {
    this.entries = new LRUCache({ max: mostEntries });
  }

  async get(
    key: string,
    signal: AbortSignal,
    work: (unwanted: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const entry = this.entries.get(key) ?? this.start(key, work, signal);
    this.entries.set(key, entry);
    if (entry.done) return entry.result;

    signal.throwIfAborted();
    entry.waiting++;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        if (--entry.waiting === 0) {
          this.forget(key, entry);
          entry.unwanted.abort();
        }
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', leave);
      void entry.result
        .then(resolve, reject)
        .then(() => signal.removeEventListener('abort', leave));
    });
  }

  private start(
    key: string,
    work: (unwanted: AbortSignal) => Promise<Result>,
    signal: AbortSignal,
  ): Entry<Result> {
    signal.throwIfAborted();
    const unwanted = new AbortController();
    const entry = { result: work(unwanted.signal), unwanted, waiting: 0, done: false };
    entry.result.then(
      () => (entry.done = true),
      () => this.forget(key, entry),
    );
    return entry;
  }

  private forget(key: string, entry: Entry<Result>): void {
    if (this.entries.peek(key) === entry) this.entries.delete(key);
  }
}
