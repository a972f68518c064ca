/**
 * Two copies of a kernel for the GPU, made from its PTX so that its source can stay plain.
 *
 * The sliced copy runs a rectangle of a larger grid, and reads blockIdx and gridDim as those of the
 * whole. That lets a long pass be cancelled, and an auto grid exceed one launch. The traced copy does
 * too, and also notes who writes each cell and when each block runs. It is never timed.
 */
import { entryIn, functionBodiesIn, type PtxEntry } from './entry';
import { code, load, ORDER_PARAMETER, type OrderField } from './copy-parameter';
import { noteEnd, noteStart, noteWriter, TRACING_REGISTERS, type Store } from './tracing';

export interface Copies {
  /** The kernel's own PTX, with the copies after it. */
  ptx: string;
  slicedEntry?: string;
  tracedEntry?: string;
}

const PLACE_IN_GRID = /%(n?ctaid)\.([xy])\b/g;
/** A statement's guard, its opcode, that one's modifiers, and its operands. */
const TRACED_STATEMENT =
  /(?<=^|[;{}:])\s*(?:@(!?)([%\w$]+)\s+)?(st|atom|red|ret|exit)((?:\.[\w:]+)*)(\s[^;]*)?;/gm;
const OTHER_STORES = /\b(wmma\.store|cp\.(reduce\.)?async\.bulk|multimem\.)/;
/** A __device__ variable that starts at zero. A probe of a few blocks would leave it half used. */
const COUNTER = /^(\.visible )?\.global [^=;]*;/m;

const setFrom = (register: string, field: OrderField): string[] => [
  load('%_a', field),
  `cvt.u32.u64 ${register}, %_a;`,
];

const FIND_PLACE = code(
  '.reg .b32 %_ctaid_x, %_ctaid_y, %_nctaid_x, %_nctaid_y, %_own;',
  '.reg .b64 %_a;',
  ...setFrom('%_nctaid_x', 'gridX'),
  ...setFrom('%_nctaid_y', 'gridY'),
  ...setFrom('%_ctaid_x', 'firstX'),
  ...setFrom('%_ctaid_y', 'firstY'),
  ...['x', 'y'].flatMap((axis) => [
    `mov.u32 %_own, %ctaid.${axis};`,
    `add.u32 %_ctaid_${axis}, %_ctaid_${axis}, %_own;`,
  ]),
);

/** None if it cannot reach an argument: it is to another space, or to a variable by its name. */
function storeOf(modifiers: string, operands: string): Store | undefined {
  const [, address, offset = '0'] = /\[\s*(%\w+)\s*(?:\+\s*(-?\w+)\s*)?\]/.exec(operands) ?? [];
  if (!address || /\.(shared|local|param)/.test(modifiers)) return undefined;
  const [, bits = '8', pair] = /\.(?:[bsuf]|bf)(\d+)(x2)?\b/.exec(modifiers) ?? [];
  const elements = Number(/\.v(\d)/.exec(modifiers)?.[1] ?? 1) * (pair ? 2 : 1);
  return {
    address,
    offset,
    bytes: (elements * Number(bits)) / 8,
    isGlobal: /global/.test(modifiers),
  };
}

/** What a statement does is noted before it, while its address is still in its register. */
function withTracing(body: string): string {
  let sites = 0;
  return body.replace(TRACED_STATEMENT, (statement, ...parts: (string | undefined)[]) => {
    const [negation, guard, opcode, modifiers = '', operands = ''] = parts;
    const label = `$warpscope_${++sites}`;
    const store = storeOf(modifiers, operands);
    const leaves = opcode === 'ret' || opcode === 'exit';
    const note = leaves ? noteEnd(label) : store && noteWriter(store, label);
    if (!note) return statement;
    const skip = guard ? code(`@${negation ? '' : '!'}${guard} bra ${label}_done;`) : '';
    return skip + note + statement;
  });
}

function copyOf(
  { name, parameters, directives, body }: PtxEntry,
  copy: string,
  start = '',
): string {
  const placed = body.replace(PLACE_IN_GRID, '%warpscope_$1_$2');
  const text = `\n.visible .entry ${name}(\n\t${ORDER_PARAMETER},${parameters})${directives}{${FIND_PLACE}${start}${placed}}\n`;
  // The names of its parameters start with its own.
  return text
    .replace(`.entry ${name}(`, `.entry ${copy}(`)
    .replaceAll(`${name}_param_`, `${copy}_param_`);
}

/** It leaves out a copy that would not be true to the kernel. `kernel` is the source's name for it. */
export function withCopies(ptx: string, kernel: string, { sliced }: { sliced: boolean }): Copies {
  const entry = entryIn(ptx, kernel);
  // Only the kernel itself can read the order.
  const called = functionBodiesIn(ptx).join('\n');
  if (!entry || called.match(PLACE_IN_GRID)) return { ptx };
  const storesElsewhere = [...called.matchAll(TRACED_STATEMENT)].some(
    ([, , , , modifiers = '', operands = '']) => storeOf(modifiers, operands),
  );

  const slicedEntry = sliced && !COUNTER.test(ptx) ? `${kernel}_warpscope_sliced` : undefined;
  const tracedEntry =
    storesElsewhere || OTHER_STORES.test(ptx) ? undefined : `${kernel}_warpscope_traced`;
  // The bound keeps tracing from taking so many registers that a legal block no longer fits.
  const directives = /\.(max|req)ntid/.test(entry.directives)
    ? entry.directives
    : '\n.maxntid 1024, 1, 1\n';
  const copies = [
    slicedEntry && copyOf(entry, slicedEntry),
    tracedEntry &&
      copyOf(
        { ...entry, directives, body: withTracing(entry.body) },
        tracedEntry,
        TRACING_REGISTERS + noteStart('$warpscope_start'),
      ),
  ];
  const text = [ptx.slice(0, entry.end), ...copies, ptx.slice(entry.end)].join('\n');
  return { ptx: text, slicedEntry, tracedEntry };
}
