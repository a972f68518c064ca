/**
 * Lends a problem's arrays to its `solve`, and takes them back. The program gets copies of the inputs
 * and nothing else: the right answer and the verdict stay in the engine.
 */
import { readSync, writeSync } from 'node:fs';
import { bitsOf } from '#common/compiling/programs/solution-program';
import { bytesIn, type Layout } from '#common/model/problems/layout';
import type { Buffer } from '#common/programs/buffers';
import { findingAt, onLineOf } from '#common/programs/story';
import type { Addon } from '../../addon/addon';
import { Garbled } from '../channel';
import type { Execution } from '../execution';
import { reportLatent } from './copies';

export function solutionCalls(
  addon: Addon,
  layout: Layout,
  onEnded: () => void,
): Execution['solution'] {
  let lent: Buffer[] | undefined;
  return {
    async beginSolution(run, { args: [result] }) {
      if (lent) throw new Garbled();
      lent = [];
      for (const [index, array] of layout.arrays.entries()) {
        const { name, type, role, isList, cols } = array;
        const bytes = bytesIn([array]);
        const buffer = await run.allocate({ kind: 'device', name, bytes, place: {} });
        buffer.layout = {
          type,
          ...(!isList && { rowBytes: bytesIn([{ ...array, rows: 1, cols, trailingCells: 0 }]) }),
        };
        // An output's poison is there too, but does not count as written.
        writeSync(run.arena, await addon.readArray(index), 0, bytes, buffer.offset);
        if (role !== 'out')
          await addon.transfer({
            to: { buffer: buffer.address, offset: 0, pitch: bytes },
            width: bytes,
            rows: 1,
          });
        lent.push(buffer);
      }
      const values = layout.arguments.map((each) =>
        'array' in each
          ? BigInt(lent?.find(({ name }) => name === each.array)?.address ?? 0)
          : bitsOf(each.type, each.value),
      );
      run.answer(result, new Uint8Array(BigUint64Array.from(values).buffer));
    },

    async endSolution(run, call) {
      run.streams.wait(run.streams.endOfAll());
      run.print(run.streams.host);
      for (const [index, buffer] of (lent ?? []).entries()) {
        const { name, address, offset, bytes, freedAt, fromHost, version } = buffer;
        if (freedAt) {
          run.report(
            call,
            findingAt(
              'error',
              'use-after-free',
              `solve frees ${name}${onLineOf(freedAt)}, but that belongs to its caller.`,
              freedAt,
            ),
          );
          continue;
        }
        const gaps = await addon.transfer({
          from: { buffer: address, offset: 0, pitch: bytes },
          width: bytes,
          rows: 1,
        });
        if (gaps.length > 0) reportLatent(run, call, buffer);
        if (fromHost?.version === version && layout.arrays[index]?.role !== 'in')
          run.report(
            call,
            findingAt(
              'note',
              'result-from-host',
              `All of ${name} is copied in from the host${onLineOf(fromHost.place)}, so no kernel wrote it.`,
              fromHost.place,
            ),
          );
        const cells = new Uint8Array(bytes);
        readSync(run.arena, cells, 0, bytes, offset);
        await addon.writeArray(index, cells);
        await run.release(buffer, {});
      }
      lent = [];
      onEnded();
    },
  };
}
