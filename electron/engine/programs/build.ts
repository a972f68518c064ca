/**
 * From a program's files to an executable for this machine, and PTX for the emulator. The
 * executable holds no device code: it only asks the engine to launch.
 */
import os from 'node:os';
import path from 'node:path';
import { FOR_THE_EMULATOR, FULLY_OPTIMISED } from '#common/compiling/clang-input';
import { withVolatileAsWritten } from '#common/compiling/ir/accesses';
import { withHostSites, type HostSite } from '#common/compiling/ir/host-sites';
import { forTheEmulator, withInlining } from '#common/compiling/ir/prepare';
import {
  compileFailure,
  forgetsHeader,
  linkFailure,
  slipFindings,
  warningsIn,
  type BuildFailure,
} from '#common/compiling/programs/build-findings';
import { deviceCodeOf, type DeviceCode } from '#common/compiling/programs/device-code';
import {
  deviceFlags,
  hostFlags,
  LIBRARY_FLAGS,
  LIBRARY_SOURCE,
  LINK_FLAGS,
  OFTEN_FORGOTTEN,
} from '#common/compiling/programs/flags';
import { languageOf } from '#common/compiling/programs/source-text';
import { usersFilesOf, type Program } from '#common/model/program';
import type { Finding } from '#common/model/run';
import { CompilerStopped } from '../compiling/processes';
import { Scratch } from './scratch';
import { runTool, SOURCE_FOLDER } from './tool';
import { layOutProgram } from './lay-out';
import pLimit from 'p-limit';
import { deviceVariablesIn, withConstValues } from '#common/compiling/ir/device-variables';

export interface BuiltProgram {
  executable: Uint8Array;
  /** One for each unit of CUDA, by the number that its host code announces. */
  modules: DeviceCode[];
  sites: HostSite[];
  warnings: Finding[];
}

const MOST_AT_ONCE = 4;
const LIBRARY = '../runtime.o';

class BuildFailed extends Error {
  constructor(readonly failure: BuildFailure) {
    super();
  }
}

/** One engine knows one clang, so the library is compiled once. */
let library: Uint8Array | undefined;

class Build {
  private readonly names: string[];
  private readonly limit = pLimit(Math.min(MOST_AT_ONCE, os.availableParallelism()));
  private log = '';

  constructor(
    private readonly program: Program,
    private readonly clang: string,
    private readonly scratch: Scratch,
    private readonly signal: AbortSignal,
  ) {
    this.names = usersFilesOf(program);
  }

  async run(): Promise<BuiltProgram> {
    const units = this.layOut();
    const cudaUnits = units.filter(({ language }) => language === 'cuda').map(({ name }) => name);
    cudaUnits.forEach((_, number) => this.write(`../${number}.number`, `${number}\0`));
    const hosting = units.map(({ name, language }) =>
      this.read(name, hostFlags(this.program, language, `../${cudaUnits.indexOf(name)}.number`)),
    );
    const reading = new Map(
      cudaUnits.map((name) => [name, this.read(name, deviceFlags(this.program))]),
    );
    const compiling = [...reading.values()].map(async (ir) => this.deviceCode(await ir));
    const sites: HostSite[] = [];
    const deviceIrs = Promise.all(units.map(async ({ name }) => (await reading.get(name)) ?? ''));
    const linking = Promise.all([this.library(), deviceIrs, ...hosting]).then(
      ([, ofDevice, ...irs]) =>
        this.link(
          irs.map((ir, unit) => {
            const deviceIr = ofDevice[unit] ?? '';
            return withHostSites(
              withConstValues(ir, deviceIr),
              this.names,
              sites,
              deviceVariablesIn(deviceIr),
            );
          }),
        ),
    );

    // In this order, so that the same errors are told whichever pass ends first.
    const steps = [...hosting, ...compiling, linking];
    await Promise.allSettled(steps);
    for (const step of steps) await step;
    const slips = (await deviceIrs).flatMap((ir) => slipFindings(ir, this.names));
    return {
      executable: await linking,
      modules: await Promise.all(compiling),
      sites,
      warnings: [...warningsIn(this.log, this.names), ...slips],
    };
  }

  private write(name: string, data: string | Uint8Array): void {
    this.scratch.write(path.join(SOURCE_FOLDER, name), data);
  }

  private layOut() {
    const files = layOutProgram(this.scratch, this.program);
    return files
      .filter(({ name }) => this.program.units.includes(name))
      .map(({ name, text }) => ({ name, language: languageOf(name, text) }));
  }

  private tool(flags: string[], input?: string): ReturnType<typeof runTool> {
    return this.limit(() => runTool(this.scratch, [this.clang, ...flags], this.signal, input));
  }

  private async succeeding(flags: string[], input?: string): Promise<string> {
    const { succeeded, text, log } = await this.tool(flags, input);
    if (!succeeded) throw new BuildFailed(compileFailure(log, this.names, process.platform));
    return text;
  }

  /** Answers with the unit's IR. */
  private async read(unit: string, flags: string[]): Promise<string> {
    // A name that starts like a flag, or like a file of flags, must not be taken for one.
    const source = /^[-@]/.test(unit) ? `./${unit}` : unit;
    const { succeeded, text, log } = await this.tool([...flags, source]);
    this.log += log;
    if (succeeded) return text;
    if (!forgetsHeader(log))
      throw new BuildFailed(compileFailure(log, this.names, process.platform));
    return this.succeeding([
      ...flags,
      ...OFTEN_FORGOTTEN.flatMap((header) => ['-include', header]),
      source,
    ]);
  }

  private async deviceCode(ir: string): Promise<DeviceCode> {
    const ptx = withVolatileAsWritten(
      await this.succeeding(FOR_THE_EMULATOR, forTheEmulator(ir)),
      ir,
    );
    // It serves only for advice, and what calls itself cannot be inlined.
    const optimised = ptx.includes('.local')
      ? await this.tool(FULLY_OPTIMISED, withInlining(ir))
      : undefined;
    return deviceCodeOf({ ir, ptx, optimisedPtx: optimised?.text ?? '' }, this.names);
  }

  private async library(): Promise<void> {
    if (library) return this.write(LIBRARY, library);
    await this.succeeding([...LIBRARY_FLAGS, LIBRARY_SOURCE, '-o', LIBRARY]);
    library = this.scratch.read(path.join(SOURCE_FOLDER, LIBRARY));
  }

  private async link(irs: string[]): Promise<Uint8Array> {
    irs.forEach((ir, index) => this.write(`../${index}.ll`, ir));
    const inputs = [LIBRARY, ...irs.map((_, index) => `../${index}.ll`)];
    const { succeeded, log } = await this.tool([...LINK_FLAGS, ...inputs, '-o', '../program']);
    if (!succeeded) throw new BuildFailed(linkFailure(log, process.platform));
    return this.scratch.read('program');
  }
}

export async function buildProgram(
  program: Program,
  clang: string,
  sandbox: boolean,
  signal: AbortSignal,
): Promise<BuiltProgram | BuildFailure> {
  try {
    return await Scratch.with(sandbox, (scratch) =>
      new Build(program, clang, scratch, signal).run(),
    );
  } catch (error) {
    if (error instanceof BuildFailed) return error.failure;
    if (!(error instanceof CompilerStopped)) throw error;
    return {
      status: 'failed',
      findings: [{ code: 'compile-error', severity: 'error', message: error.message }],
    };
  }
}
