/** The code that repeats a run of any plain kernel. All of it follows from the problem's layout. */
import { InputError } from '../../base/errors';
import { SET_UP } from '../../compiling/ptx/entry';
import { preludeOf } from '../../compiling/signature';
import { problemOf } from '../../model/problems/catalogue';
import { CELL_TYPES } from '../../model/problems/cell-types';
import { resultsIn, type KernelArgument } from '../../model/problems/layout';
import type { Request } from '../../model/request-schema';
import type { Run } from '../../model/run';
import type { SourceFile } from '../../model/source/source-file';
import { functionIn } from '../../model/source/syntax';
import { isBuiltInKernel, kernelOf } from '../../model/variants';
import { COMMON_LIMITS } from '../../planning/launch-findings';
import { part, writtenOut } from './program-parts';
import { constantInputsOf } from '../../model/source/constant-inputs';
import { resultKindOf } from '../../judging/results/kinds';
import { arrayMember, managedConstant } from './program-data';

const UNUSED_IS_FINE = `// Constants such as BLOCK_X have set the launch above, and may now be unused.
#pragma nv_diag_suppress declared_but_not_referenced
`;

/** An array may have any name, even that of something else in the program. */
const memberFor = (array: string): string => `${array}Array`;

function argumentOf(argument: KernelArgument): string {
  if ('array' in argument) return `arrays.${memberFor(argument.array)}.pointer()`;
  const { type, value } = argument;
  const literal =
    typeof value === 'string'
      ? `${value}ull`
      : Number.isSafeInteger(value)
        ? value
        : value.toExponential();
  return `static_cast<${CELL_TYPES[type].inCpp}>(${literal})`;
}

function hostCode(run: Run): string {
  const problem = problemOf(run);
  const layout = problem.layout(run.params);
  const members = layout.arrays.map((array) => arrayMember(array, memberFor(array.name)));
  const hasScratch = layout.scratchCells > 0;
  if (hasScratch) members.push(`Array<uint64_t> scratch{${layout.scratchCells}, kManaged};`);

  const call = hasScratch
    ? 'launchWithScratch<Kernel>(setUp, arrays.scratch, launchWith,'
    : 'launchWith(';
  const results = resultsIn(layout).map(({ name }) => `arrays.${memberFor(name)}`);
  return `namespace ws {

${managedConstant(run)}

struct Arrays {
  ${members.join('\n  ')}
};

template <class Kernel${hasScratch ? ', class SetUp = std::nullptr_t' : ''}>
int repeatRun(Arrays& arrays, Kernel kernel, int sharedBytes${hasScratch ? ', SetUp setUp = {}' : ''}) {
  CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes));
  const auto launchWith = [&](auto... args) { launchGrid(kernel, sharedBytes, args...); };
  const auto launch = [&] {
    ${call}
        ${layout.arguments.map(argumentOf).join(',\n        ')});
  };
  ${resultKindOf(run).printingCall(run, results)};
  timeMoreLaunches(launch);
  return 0;
}

}  // namespace ws`;
}

function mainFor(run: Run, source: string, sharedBytes: number): string {
  const problem = problemOf(run);
  const layout = problem.layout(run.params);
  const { scratchCells } = layout;
  const constants = constantInputsOf(layout, source).map(
    (name) => `  ws::copyToConstant(constant_${name}, arrays.${memberFor(name)});\n`,
  );
  const setUp = scratchCells > 0 && functionIn(source, SET_UP) ? `, ${SET_UP}` : '';
  return `#ifndef SHARED_BYTES
namespace usual {
inline constexpr int SHARED_BYTES = ${sharedBytes};
}
using namespace usual;
#define SHARED_BYTES ::SHARED_BYTES  // A constant of that name above goes before the usual one.
#endif

int main() {
  ws::Arrays arrays;
${constants.join('')}  return ws::repeatRun(arrays, ::${problem.kernel?.name}, (SHARED_BYTES)${setUp});
}`;
}

function launcherFor(run: Run): string {
  const isBeyondOneLaunch = run.launch?.grid.some(
    (blocks, axis) => blocks > (COMMON_LIMITS.maxGrid[axis] ?? 0),
  );
  const isInParts = isBeyondOneLaunch && isBuiltInKernel(run) && run.status !== 'refused';
  return `gpu/standalone/${isInParts ? 'several_launches' : 'one_launch'}.cuh`;
}

/** The kernel's text comes after all of ours, which its macros could otherwise change. */
export function plainKernelCode(request: Request, run: Run, files: SourceFile[]): string {
  const kernel = kernelOf(request, run.variant, run.params);
  if (!kernel) throw new InputError('This snapshot carries no kernel of its own.');
  const prelude = preludeOf(problemOf(request), run.params);
  const included = [...prelude.matchAll(/^#include "(.+)"$/gm)].map(([, path = '']) => path);
  const helpers = ['gpu/standalone/arrays.cuh', launcherFor(run), ...included];
  const ownPrelude = prelude.replace(/^#include ".+"\n/gm, '').trim();
  return [
    UNUSED_IS_FINE,
    writtenOut(helpers, files),
    part('the data, and the launch', hostCode(run)),
    ...(ownPrelude ? [part('prelude', ownPrelude)] : []),
    part('the kernel: here, each function that it calls needs __device__', kernel.source.trim()),
    part('main', mainFor(run, kernel.source, kernel.sharedBytes ?? 0)),
  ].join('\n');
}
