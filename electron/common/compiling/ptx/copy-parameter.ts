/** The first parameter of a kernel's copies. CopyOrder in native/gpu/cuda/plain_kernel_run.cpp fills it. */

/** Each is a word of 64 bits. */
export const ORDER_FIELDS = [
  // This launch's first block within the whole grid, and that grid.
  'firstX',
  'firstY',
  'gridX',
  'gridY',
  // The array whose writers are wanted.
  'output',
  'rows',
  'cols',
  'cellBytes',
  // Where they go, for each point of a window onto it.
  'writers',
  'row',
  'col',
  'rowStep',
  'colStep',
  'height',
  'width',
  // Where the clocks of the grid's first blocks go.
  'times',
  'timedBlocks',
] as const;
export type OrderField = (typeof ORDER_FIELDS)[number];

export const ORDER_PARAMETER = `.param .align 8 .b8 warpscope_order[${8 * ORDER_FIELDS.length}]`;

export const load = (register: string, field: OrderField): string =>
  `ld.param.u64 ${register}, [warpscope_order+${8 * ORDER_FIELDS.indexOf(field)}];`;

/** Lines of PTX, in which `%_a` is a register of ours that no compiler's can clash with. */
export const code = (...lines: string[]): string =>
  `\n\t${lines.join('\n\t').replaceAll('%_', '%warpscope_')}\n`;
