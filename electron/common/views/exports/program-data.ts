/** A problem's arrays, as an exported program declares them. See native/gpu/standalone/arrays.cuh. */
import { problemOf } from '../../model/problems/catalogue';
import { CELL_TYPES } from '../../model/problems/cell-types';
import { cellsIn, resultsIn, type ArrayLayout } from '../../model/problems/layout';
import type { Run } from '../../model/run';
import type { SourceFile } from '../../model/source/source-file';
import { isManaged } from '../../model/copies';

function startOf({ type, role, rows, cols, random }: ArrayLayout): string[] {
  if (!random) return role === 'sum' ? ['{}'] : [];
  const { seed, stream, range, skew } = random;
  const ends = range
    ? `std::array{${range.map((end) => end.toExponential()).join(', ')}}.data()`
    : 'nullptr';
  return [
    `randomCells<${CELL_TYPES[type].inCpp}>(${seed}ull, ${stream}, ${rows * cols}, ${ends}, ${skew})`,
  ];
}

export function arrayMember(array: ArrayLayout, member: string): string {
  const made = [cellsIn(array), 'kManaged', ...startOf(array)].join(', ');
  return `Array<${CELL_TYPES[array.type].inCpp}> ${member}{${made}};`;
}

export const managedConstant = (run: Run): string => `constexpr bool kManaged = ${isManaged(run)};`;

/** What a tuned kernel's `standalone.cuh` builds on: the sizes and arrays, under their own names. */
export function dataHeader(run: Run): SourceFile {
  const problem = problemOf(run);
  const layout = problem.layout(run.params);
  const numbers = problem.data.arguments.filter((each) => typeof each === 'string');
  const members = [
    ...numbers.map((name) => `int64_t ${name} = run::${name};`),
    ...layout.arrays.map((array) => arrayMember(array, array.name)),
  ];
  const results = resultsIn(layout).map(({ name }) => name);
  const text = `#include "gpu/standalone/arrays.cuh"

namespace ws {

${managedConstant(run)}

struct Data {
  ${members.join('\n  ')}

  template <class Launch>
  void launchAndPrint(Launch launch) { printAnswer(launch, ${results.join(', ')}); }
};

}  // namespace ws`;
  return { path: 'generated/data.cuh', text };
}
