/** The PTX by which a traced copy notes who writes each cell, and when each block runs. */
import { code, load, type OrderField } from './copy-parameter';

export const TRACING_REGISTERS = code(
  '.reg .pred %_p;',
  '.reg .b32 %_thread, %_u, %_v;',
  '.reg .b64 %_block, %_at, %_end, %_down, %_across, %_b;',
);

/** Both count row by row. */
const BLOCK_AND_THREAD = [
  'mul.wide.u32 %_block, %_ctaid_y, %_nctaid_x;',
  'cvt.u64.u32 %_a, %_ctaid_x;',
  'add.s64 %_block, %_block, %_a;',
  'mov.u32 %_thread, %tid.y;',
  'mov.u32 %_u, %ntid.x;',
  'mov.u32 %_v, %tid.x;',
  'mad.lo.u32 %_thread, %_thread, %_u, %_v;',
];

type Axis = [start: OrderField, step: OrderField, count: OrderField];

/** From a row or column to its place in the window. One before the window wraps to one beyond it. */
const intoWindow = (register: string, [start, step, count]: Axis, miss: string): string[] => [
  load('%_a', start),
  `sub.s64 ${register}, ${register}, %_a;`,
  load('%_a', step),
  `rem.u64 %_b, ${register}, %_a;`,
  'setp.ne.u64 %_p, %_b, 0;',
  `@%_p bra ${miss};`,
  `div.u64 ${register}, ${register}, %_a;`,
  load('%_a', count),
  `setp.ge.u64 %_p, ${register}, %_a;`,
  `@%_p bra ${miss};`,
];

export interface Store {
  /** The register with its address, and what is added to that. */
  address: string;
  offset: string;
  bytes: number;
  /** Its address is one in global memory, and not a generic one. */
  isGlobal: boolean;
}

/** As packWriter does in native/runs/writer_log.h. `label` is this site's alone. */
export function noteWriter({ address, offset, bytes, isGlobal }: Store, label: string): string {
  const [cell, next, done] = [`${label}_cell`, `${label}_next`, `${label}_done`];
  return code(
    load('%_a', 'output'),
    ...(isGlobal ? ['cvta.to.global.u64 %_a, %_a;'] : []),
    `sub.s64 %_at, ${address}, %_a;`,
    `add.s64 %_at, %_at, ${offset};`,
    `add.s64 %_end, %_at, ${bytes};`,
    `${cell}:`,
    load('%_b', 'cellBytes'),
    'div.u64 %_across, %_at, %_b;',
    load('%_a', 'cols'),
    'div.u64 %_down, %_across, %_a;',
    load('%_b', 'rows'),
    'setp.ge.u64 %_p, %_down, %_b;',
    `@%_p bra ${done};`,
    'rem.u64 %_across, %_across, %_a;',
    ...intoWindow('%_down', ['row', 'rowStep', 'height'], next),
    ...intoWindow('%_across', ['col', 'colStep', 'width'], next),
    'mad.lo.u64 %_across, %_down, %_a, %_across;',
    ...BLOCK_AND_THREAD,
    'shl.b32 %_thread, %_thread, 10;',
    'mov.u32 %_u, %smid;',
    'or.b32 %_thread, %_thread, %_u;',
    'cvt.u64.u32 %_a, %_thread;',
    'shl.b64 %_block, %_block, 20;',
    'or.b64 %_block, %_block, %_a;',
    load('%_a', 'writers'),
    'cvta.to.global.u64 %_a, %_a;',
    'mad.lo.u64 %_a, %_across, 8, %_a;',
    'st.global.u64 [%_a], %_block;',
    `${next}:`,
    load('%_b', 'cellBytes'),
    'add.s64 %_at, %_at, %_b;',
    'setp.lt.u64 %_p, %_at, %_end;',
    `@%_p bra ${cell};`,
    `${done}:`,
  );
}

/** Runs `lines` in threads whose number has none of `bits`, with their block's BlockTimes in %_at. */
const inTimedBlock = (bits: number, label: string, lines: string[]): string =>
  code(
    ...BLOCK_AND_THREAD,
    load('%_a', 'timedBlocks'),
    'setp.ge.u64 %_p, %_block, %_a;',
    `@%_p bra ${label}_done;`,
    `and.b32 %_thread, %_thread, ${bits};`,
    'setp.ne.u32 %_p, %_thread, 0;',
    `@%_p bra ${label}_done;`,
    load('%_at', 'times'),
    'cvta.to.global.u64 %_at, %_at;',
    'mad.lo.u64 %_at, %_block, 32, %_at;',
    'mov.u64 %_a, %globaltimer;',
    ...lines,
    `${label}_done:`,
  );

/** The block's first thread does this. */
export const noteStart = (label: string): string =>
  inTimedBlock(1023, label, [
    'st.global.u64 [%_at], %_a;',
    'mov.u64 %_a, %clock64;',
    'st.global.u64 [%_at+16], %_a;',
    'mov.u32 %_u, %smid;',
    'st.global.u32 [%_at+24], %_u;',
  ]);

/** Each warp's first thread does this, and the last of them stands. */
export const noteEnd = (label: string): string =>
  inTimedBlock(31, label, ['red.global.max.u64 [%_at+8], %_a;']);
