/**
 * A standalone .cu program that repeats a run. It is the kernel's own source, with its includes
 * written out, and with small stand-ins for the harness from `native/gpu/standalone`.
 */
import { describeSize } from '../../model/describe';
import { InputError } from '../../base/errors';
import { problemOf } from '../../model/problems/catalogue';
import type { Snapshot } from '../../files/snapshot';
import { list } from '../../base/format';
import type { Variant } from '../../model/machine';
import type { ParamValue } from '../../base/params/param';
import type { SourceFile } from '../../model/source/source-file';
import { ownIfAny, type Run } from '../../model/run';
import { isPlainKernel, variantsOf } from '../../model/variants';
import { plainKernelCode } from './plain-program';
import { textOf, writtenOut } from './program-parts';
import { resultKindOf } from '../../judging/results/kinds';
import { dataHeader } from './program-data';

export interface Sources {
  variants: Variant[];
  files: SourceFile[];
}

const LAUNCHER = 'gpu/standalone/launcher.cuh';
const HOPPER_NOTE =
  '//\n// For compute capability 9.0, -gencode arch=compute_90a,code=sm_90a gives the faster path.\n';
const REGISTRATION =
  /const Registered kVariant =\s+\w+<\w+>\("[\w-]+", \[\]\(auto& on, (\w+& \w+)\) \{([^]*?)\n\}\);/;

/** The file that a native variant's program starts from, if it can have one. */
function entryOf(run: Run, { variants, files }: Sources): string | undefined {
  const variant = variantsOf(run, variants).find(({ name }) => name === run.variant);
  const main = variant?.sources[0];
  if (!main) return undefined;
  const needed = variant.kind === 'fixed' ? [main, 'standalone.cuh'] : [`standalone_${main}h`];
  const paths = needed.map((file) => `tuned/${run.experiment}/${file}`);
  return paths.every((path) => textOf(files, path)) ? paths[0] : undefined;
}

export const hasProgram = (run: Run, sources: Sources): boolean =>
  isPlainKernel(run) || entryOf(run, sources) !== undefined;

/** The run on show if a program can be made of it, and otherwise the user's own before any of ours. */
export function usualProgramRun(runs: Run[], sources: Sources, shown?: Run): Run | undefined {
  if (shown && hasProgram(shown, sources)) return shown;
  const able = runs.filter((run) => hasProgram(run, sources));
  const wanted = ownIfAny(runs, able);
  return wanted.find(({ result }) => result) ?? wanted[0];
}

/** Parameters have been validated, so none of this is free text. */
function constant(name: string, value: ParamValue): string {
  if (name === 'seed') return `constexpr uint64_t seed = ${String(value)}ull;`;
  if (typeof value === 'string')
    return `constexpr std::string_view ${name} = ${JSON.stringify(value)};`;
  if (typeof value === 'boolean') return `constexpr bool ${name} = ${value};`;
  if (typeof value === 'number') return `constexpr int64_t ${name} = ${value};`;
  return `constexpr double ${name}[] = {${value.map((end) => end.toExponential()).join(', ')}};`;
}

/** A plain kernel's parameters are written where it is launched. */
function constantsOf(run: Run): string {
  const { variant, params, launch } = run;
  const shapes = launch && {
    blockX: launch.block[0],
    blockY: launch.block[1],
    gridX: launch.grid[0],
    gridY: launch.grid[1],
  };
  return Object.entries({ ...(!isPlainKernel(run) && { variant, ...params }), ...shapes })
    .filter(([name]) => name !== 'block' && name !== 'grid')
    .map(([name, value]) => `inline ${constant(name, value)}`)
    .join('\n');
}

/** For a comment. Something must follow it there, or a backslash at its end would get out. */
const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Cf}]/gu, ' ');

function answerOf(run: Run): string {
  const printed = resultKindOf(run).printed(run);
  return printed ? `// The run's answer: ${printed}\n` : '';
}

function nativeCode(entry: string, run: Run, files: SourceFile[]): string {
  const { experiment } = run;
  const code = writtenOut([entry], [...files, dataHeader(run)], {
    [`tuned/${experiment}/${experiment}.h`]: `tuned/${experiment}/standalone.cuh`,
    'gpu/cuda/kernel_run.cuh': LAUNCHER,
  });
  if (!REGISTRATION.test(code)) return code;
  return `${code.replace(REGISTRATION, 'void launch(Launcher& on, $1) {$2\n}')}
int main() { return ws::repeatRun(ws::${experiment}::launch); }
`;
}

export function programFor({ title, request }: Snapshot, run: Run, sources: Sources): string {
  const problem = problemOf(run);
  if (!hasProgram(run, sources)) {
    const able = variantsOf(run, sources.variants).filter((each) =>
      hasProgram({ ...run, variant: each.name }, sources),
    );
    const names = list(
      able.map(({ name }) => name),
      'or',
    );
    throw new InputError(
      names
        ? `A program can be made of ${names}, but not of ${run.variant}.`
        : `No program can be made of ${problem.name}.`,
    );
  }
  const { files } = sources;
  const entry = isPlainKernel(run) ? undefined : entryOf(run, sources);
  const isKernel = !entry || REGISTRATION.test(textOf(files, entry) ?? '');
  if (isKernel && !run.launch)
    throw new InputError(
      `${run.variant} has no launch to repeat. ${run.findings[0]?.message ?? ''}`.trim(),
    );
  const code = entry ? nativeCode(entry, run, files) : plainKernelCode(request, run, files);

  return `// ${oneLine(`${problem.title}, ${run.variant}, ${describeSize(problem, run.params)}`)}: a run from Warpscope.
${title ? `// Title: "${oneLine(title)}"\n` : ''}${answerOf(run)}//
//   nvcc -O3 -arch=native program.cu -o program && ./program
${code.includes('SM90_ALL') ? HOPPER_NOTE : ''}//
// What the run was comes first, then some helpers. The ${isKernel ? 'kernel' : 'work itself'} is near the end.

#include <cstdint>
#include <string_view>

namespace run {
${constantsOf(run)}
}  // namespace run

${code}`;
}
