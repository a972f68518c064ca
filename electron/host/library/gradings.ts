/** Gradings under way. Each is a file that grows by a line of JSON for each step. */
import { appendFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { gradingProgressSchema, type GradingProgress } from '#common/files/grading-progress';
import { codeOf, failedTo } from '../disk/files';

const ABANDONED_AFTER_MS = 30 * 86_400_000;

/** A line that was cut off costs only its own step. */
function stepIn(line: string): GradingProgress[] {
  try {
    return [gradingProgressSchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

export class Gradings {
  constructor(private readonly folder: string) {}

  async resume(id: string): Promise<GradingProgress | undefined> {
    const file = this.fileOf(id);
    const text = await readFile(file, 'utf8').catch((error: unknown) =>
      codeOf(error) === 'ENOENT' ? '' : failedTo('read', file)(error),
    );
    const steps = text.split('\n').flatMap(stepIn);
    const seed = steps.at(-1)?.seed;
    if (seed === undefined) return undefined;
    return { seed, tested: steps.flatMap((step) => (step.seed === seed ? step.tested : [])) };
  }

  async keep(id: string, step: GradingProgress): Promise<void> {
    const file = this.fileOf(id);
    await mkdir(this.folder, { recursive: true }).catch(failedTo('make', this.folder));
    await appendFile(file, `\n${JSON.stringify(step)}`).catch(failedTo('write', file));
  }

  /** Those that nobody has come back to go with it. */
  async forget(id: string): Promise<void> {
    for (const name of await readdir(this.folder).catch(() => [])) {
      const file = path.join(this.folder, name);
      const changed = (await stat(file).catch(() => undefined))?.mtimeMs ?? Infinity;
      if (file === this.fileOf(id) || Date.now() - changed > ABANDONED_AFTER_MS)
        await rm(file, { force: true }).catch(failedTo('remove', file));
    }
  }

  private fileOf(id: string): string {
    return path.join(this.folder, `${id}.jsonl`);
  }
}
