/**
 * A standalone .cu program that repeats a run. It is the kernel's own source, with its includes
 * written out, and with small stand-ins for the harness from `native/gpu/standalone`.
 */
import { describeSize } from '../../model/describe';
import { InputError } from '../../base/errors';
import { problemOf } from '../../model/problems/catalogue';
import type { Snapshot } from '../../files/snapshot';
import { list } from '../../base/format';
import { CUSTOM } from '../../model/source/own-kernel';
import type { Variant } from '../../model/machine';
import type { ParamValue } from '../../base/params/param';
import type { SourceFile } from '../../model/source/source-file';
import type { Request } from '../../model/request-schema';
import { matrixResult, ownIfAny, tallyResult, type Run } from '../../model/run';
import { requestAt } from '../../model/sweep';
import { preludeOf } from '../../compiling/signature';
import { variantsOf } from '../../model/variants';

export interface Sources {
  variants: Variant[];
  files: SourceFile[];
}

const LAUNCHER = 'gpu/standalone/launcher.cuh';
const HOPPER_NOTE =
  '//\n// For compute capability 9.0, -gencode arch=compute_90a,code=sm_90a gives the faster path.\n';
const REGISTRATION =
  /const Registered kVariant =\s+\w+<\w+>\("[\w-]+", \[\]\(auto& on, (\w+& \w+)\) \{([^]*?)\n\}\);/;

const textOf = ({ files }: Sources, path: string): string | undefined =>
  files.find((file) => file.path === path)?.text;

/** The file that a variant's program starts from, if it can have one. */
function entryOf(
  run: Pick<Run, 'experiment' | 'problem' | 'variant'>,
  sources: Sources,
): string | undefined {
  const { experiment, variant: name } = run;
  if (run.problem) return undefined;
  const variant = variantsOf(run, sources.variants).find((each) => each.name === name);
  const main = variant?.sources[0];
  if (!main) return undefined;
  const isKernel = variant.kind === 'simple' || variant.kind === 'fixed';
  const host = variant.kind === 'custom' ? 'standalone_custom.cuh' : `standalone_${main}h`;
  const [entry, ...others] = (isKernel ? [main, 'standalone.cuh'] : [host]).map(
    (file) => `tuned/${experiment}/${file}`,
  );
  return [entry ?? '', ...others].every((path) => textOf(sources, path)) ? entry : undefined;
}

export const hasProgram = (run: Run, sources: Sources): boolean =>
  entryOf(run, sources) !== undefined;

/** The run on show if a program can be made of it, and otherwise the user's own before any of ours. */
export function usualProgramRun(runs: Run[], sources: Sources, shown?: Run): Run | undefined {
  if (shown && hasProgram(shown, sources)) return shown;
  const able = runs.filter((run) => hasProgram(run, sources));
  const wanted = ownIfAny(runs, able);
  return wanted.find(({ result }) => result) ?? wanted[0];
}

const part = (heading: string, text: string): string =>
  `${`// ---- ${heading} `.padEnd(100, '-')}\n\n${text}\n`;

function writtenOut(entries: string[], experiment: string, sources: Sources): string {
  const standIns: Record<string, string> = {
    [`tuned/${experiment}/${experiment}.h`]: `tuned/${experiment}/standalone.cuh`,
    'gpu/kernel/simple_kernel.h': LAUNCHER,
    'gpu/cuda/kernel_run.cuh': LAUNCHER,
  };
  const parts = new Map<string, string>();
  function add(wanted: string): void {
    const path = standIns[wanted] ?? wanted;
    const text = textOf(sources, path);
    if (text === undefined) throw new Error(`The source of ${path} is not in the addon.`);
    if (parts.has(path)) return;
    for (const [, included = ''] of text.matchAll(/^#include "(.+)"$/gm)) add(included);
    parts.set(
      path,
      text
        .replace(/^(#pragma once|#include ".+")\n/gm, '')
        .replace(/\n{3,}/g, '\n\n')
        .trim(),
    );
  }
  entries.forEach(add);
  return [...parts].map(([path, text]) => part(path, text)).join('\n');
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

function constantsOf({ variant, params, launch }: Run): string {
  const shapes = launch && {
    blockX: launch.block[0],
    blockY: launch.block[1],
    gridX: launch.grid[0],
    gridY: launch.grid[1],
  };
  return Object.entries({ variant, ...params, ...shapes })
    .filter(([name]) => name !== 'block' && name !== 'grid')
    .map(([name, value]) => `inline ${constant(name, value)}`)
    .join('\n');
}

/** Quoted, so that neither a line break nor a backslash at its end can get out of a comment. */
const asComment = (text: string): string =>
  `"${text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Cf}]/gu, ' ')}"`;

function answerOf(run: Run): string {
  const [matrix, tally] = [matrixResult(run), tallyResult(run)];
  if (matrix)
    return `// The run's answer: unwritten ${matrix.unwritten}, checksum ${matrix.checksum}\n`;
  return tally ? `// The run's answer: hits ${tally.hits}, drawn ${tally.drawn}\n` : '';
}

/** The user's text comes after all of ours, which its macros could otherwise change. */
function ownCode(entry: string, request: Request, run: Run, sources: Sources): string {
  const { experiment, params } = run;
  const { kernel } = requestAt(request, params);
  if (!kernel) throw new InputError('This snapshot carries no kernel of its own.');
  const prelude = { path: 'prelude.cuh', text: preludeOf(problemOf(request), params) };
  const main = `#ifndef SHARED_BYTES
namespace usual {
inline constexpr int SHARED_BYTES = ${kernel.sharedBytes ?? 0};
}
using namespace usual;
#define SHARED_BYTES ::SHARED_BYTES  // A constant of that name above goes before the usual one.
#endif

int main() { return ws::repeatRun(ws::${experiment}::launch<${experiment}, (SHARED_BYTES)>); }`;
  return [
    writtenOut([entry, ...(prelude.text ? [prelude.path] : [])], experiment, {
      ...sources,
      files: [...sources.files, prelude],
    }),
    part('your kernel: here, each function that it calls needs __device__', kernel.source.trim()),
    part('main', main),
  ].join('\n');
}

function builtInCode(entry: string, { experiment }: Run, sources: Sources): string {
  const code = writtenOut([entry], experiment, sources);
  if (!REGISTRATION.test(code)) return code;
  return `${code.replace(REGISTRATION, 'void launch(Launcher& on, $1) {$2\n}')}
int main() { return ws::repeatRun(ws::${experiment}::launch); }
`;
}

export function programFor({ title, request }: Snapshot, run: Run, sources: Sources): string {
  const experiment = problemOf(run);
  const entry = entryOf(run, sources);
  if (!entry) {
    const able = variantsOf(run, sources.variants).filter((each) =>
      entryOf({ ...run, variant: each.name }, sources),
    );
    const names = list(
      able.map(({ name }) => name),
      'or',
    );
    throw new InputError(
      names
        ? `A program can be made of ${names}, but not of ${run.variant}.`
        : `No program can be made of ${experiment.name}.`,
    );
  }
  const isOwn = run.variant === CUSTOM;
  const isKernel = isOwn || REGISTRATION.test(textOf(sources, entry) ?? '');
  if (isKernel && !run.launch)
    throw new InputError(
      `${run.variant} has no launch to repeat. ${run.findings[0]?.message ?? ''}`.trim(),
    );
  const code = isOwn ? ownCode(entry, request, run, sources) : builtInCode(entry, run, sources);

  return `// ${experiment.title}, ${run.variant}, ${describeSize(experiment, run.params)}: a run from Warpscope.
${title ? `// Title: ${asComment(title)}\n` : ''}${answerOf(run)}//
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
