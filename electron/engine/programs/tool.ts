/** One run of a compiler in a scratch folder, within limits. */
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { bytes, duration } from '#common/base/format';
import { CompilerStopped } from '../compiling/processes';
import { weigh } from './process-tree';
import type { Scratch } from './scratch';

export const SOURCE_FOLDER = 'source';
const MOST_SECONDS = 60;
/** A busy machine may take far longer than the processor's time. */
const MOST_WAIT_MS = 5 * MOST_SECONDS * 1000;
const MOST_MEMORY_BYTES = 2 ** 31;
const MOST_OUTPUT_BYTES = 2 ** 26;
export const WEIGH_EVERY_MS = 250;

export interface Collected {
  /** All that has come, kept or not. */
  bytes: number;
  text(): string;
}

export function collect(
  stream: Readable | null,
  mostKept: number,
  onData: (bytes: number) => void,
): Collected {
  const chunks: Buffer[] = [];
  const collected = {
    bytes: 0,
    text: () => Buffer.concat(chunks).subarray(0, mostKept).toString(),
  };
  stream?.on('data', (chunk: Buffer) => {
    if (collected.bytes < mostKept) chunks.push(chunk);
    onData((collected.bytes += chunk.length));
  });
  return collected;
}

/** A compiler's headers and libraries lie beside its bin folder. */
const homeOf = (tool: string): string[] =>
  path.isAbsolute(tool)
    ? [tool, realpathSync(tool)]
        .map((file) => path.resolve(file, '../..'))
        .filter((home) => home !== '/' && !home.startsWith('/usr'))
    : [];

export async function runTool(
  scratch: Scratch,
  [tool = '', ...flags]: string[],
  signal: AbortSignal,
  input = '',
): Promise<{ succeeded: boolean; text: string; log: string }> {
  signal.throwIfAborted();
  const child = scratch.start([tool, ...flags], {
    cwd: SOURCE_FOLDER,
    stdio: 'pipe',
    mostSeconds: MOST_SECONDS,
    needs: homeOf(tool),
    // The linker's messages are read, so they must be in English.
    env: { LC_ALL: 'C' },
  });
  let stopped: string | undefined;
  const stop = (what: string): void => {
    stopped ??= what;
    void scratch.end(child);
  };
  const tooLong = `was stopped after ${duration(1000 * MOST_SECONDS, 'round')}`;
  const [text, log] = [child.stdout, child.stderr].map((stream) =>
    collect(
      stream,
      MOST_OUTPUT_BYTES,
      (amount) => amount > MOST_OUTPUT_BYTES && stop('made too much code'),
    ),
  );
  const started = performance.now();
  const watcher = setInterval(() => {
    if (performance.now() - started > MOST_WAIT_MS) stop(tooLong);
    weigh(child.pid ?? 0).then(
      (taken) =>
        taken.bytes > MOST_MEMORY_BYTES &&
        stop(`was stopped when it had taken ${bytes(MOST_MEMORY_BYTES, 'round')} of memory`),
      () => undefined,
    );
  }, WEIGH_EVERY_MS);
  child.stdin?.on('error', () => undefined).end(input);
  try {
    const [code] = (await once(child, 'close', { signal })) as [number | null];
    const said = log?.text() ?? '';
    const isKilled = code === null || /unable to execute command: (?:Killed|CPU)/.test(said);
    if (stopped ?? isKilled)
      throw new CompilerStopped(
        stopped ?? (performance.now() - started > 1000 * MOST_SECONDS ? tooLong : 'crashed'),
      );
    return { succeeded: code === 0, text: text?.text() ?? '', log: said };
  } finally {
    clearInterval(watcher);
    await scratch.end(child);
  }
}
