/** One order's runs of clang, in a folder that holds all that clang can see. */
import { execFile, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  FOR_THE_EMULATOR,
  FULLY_OPTIMISED,
  type ClangOrder,
  type ClangOutput,
} from '#common/compiling/clang-input';
import { withVolatileAsWritten } from '#common/compiling/ir/accesses';
import { forTheEmulator, withInlining } from '#common/compiling/ir/prepare';
import { CompilerStopped, type CompileLimits } from './processes';
import { USAGE_EVERY_MS, usageOf } from './usage';

const MOST_OUTPUT_BYTES = 16 * 2 ** 20;

export class ClangJob {
  private readonly folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'warpscope-clang-')));
  private running: ChildProcess | undefined;
  private spentMs = 0;

  constructor(
    private readonly order: ClangOrder,
    private readonly limits: CompileLimits,
    private readonly onExceeded: (limit: keyof CompileLimits) => void,
  ) {}

  async compile(cudaHeaders: Record<string, string>): Promise<ClangOutput> {
    const { name, source, headers, options } = this.order;
    const confined = this.layOut({ ...headers, ...cudaHeaders, [name]: source });
    const { text: ir, log } = await this.run([...options, ...confined, '-o', '-', name]);
    if (!ir) return { log, ir, ptx: '', optimisedPtx: '' };

    const { text, log: laterLog } = await this.run(FOR_THE_EMULATOR, forTheEmulator(ir));
    const ptx = withVolatileAsWritten(text, ir);
    const optimised = ptx.includes('.local')
      ? await this.run(FULLY_OPTIMISED, withInlining(ir))
      : undefined;
    return { log: log + laterLog, ir, ptx, optimisedPtx: optimised?.text ?? '' };
  }

  end(): void {
    this.running?.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Answers with the flags that make these files, and the order's of the system, clang's whole file system. */
  private layOut(files: Record<string, string>): string[] {
    const roots = Object.entries(files).map(([name, text]) => {
      const file = path.join(this.folder, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, text);
      return { type: 'file', name: file, 'external-contents': file };
    });
    for (const [name, file] of Object.entries(this.order.system?.files ?? {}))
      roots.push({ type: 'file', name, 'external-contents': file });
    const overlay = path.join(this.folder, 'overlay.yaml');
    writeFileSync(
      overlay,
      JSON.stringify({ version: 0, fallthrough: false, 'use-external-names': false, roots }),
    );
    return ['-ivfsoverlay', overlay, '-isystem', this.folder];
  }

  /** After an error, the text is empty. */
  private run(flags: string[], input = ''): Promise<{ text: string; log: string }> {
    return new Promise((resolve, reject) => {
      const options = { cwd: this.folder, maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true };
      const child = execFile(this.order.clang, flags, options, (error, text, log) => {
        clearInterval(watcher);
        if (!error) resolve({ text: text.replaceAll('\r\n', '\n'), log });
        else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
          reject(new CompilerStopped('made too much code'));
        else if (typeof error.code === 'string')
          reject(new Error(`clang did not start: ${error.code}.`));
        else if (/\berror: /.test(log)) resolve({ text: '', log });
        else reject(new CompilerStopped('crashed'));
      });
      const watcher = this.watch(child);
      this.running = child;
      child.stdin?.on('error', () => undefined).end(input);
    });
  }

  private watch({ pid = 0 }: ChildProcess): NodeJS.Timeout {
    const [start, earlierMs] = [performance.now(), this.spentMs];
    const judge = ({ ms, bytes }: CompileLimits): void => {
      this.spentMs = earlierMs + ms;
      if (this.spentMs > this.limits.ms) this.onExceeded('ms');
      else if (bytes > this.limits.bytes) this.onExceeded('bytes');
    };
    // It may have ended meanwhile.
    const look = (): void =>
      void usageOf(pid, performance.now() - start).then(judge, () => undefined);
    return setInterval(look, USAGE_EVERY_MS);
  }
}
