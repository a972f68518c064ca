/** What compiles without a word from clang, and does not do what it seems to. */
import { list } from '../../base/format';
import { IrPlaces } from './places';
import { sourceNameOf } from './symbols';
import { functionsIn, instructionOf, isUsers, valueOf } from './text';

export interface Slip {
  file: string;
  line: number;
  message: string;
}

type Found = { instruction: string; message: string }[];

const DYNAMIC_SHARED = /^@(\w+) = external .*addrspace\(3\) global \[0 x /gm;

/** A kernel has one piece of dynamic shared memory, however many names it is given. */
function sharedAliases(body: string[], symbols: string[]): Found {
  const uses = symbols
    .map((symbol) => ({
      symbol,
      at: body.findIndex((line) => new RegExp(`@${symbol}\\b`).test(line)),
    }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  const instruction = body[uses[1]?.at ?? -1];
  const names = uses.map(({ symbol }) => sourceNameOf(symbol));
  const message = `${list(names)} are the same memory, since every extern __shared__ array starts at the same address. Declare one, and let the next start after it, as in "${names[1]} = ${names[0]} + count"`;
  return instruction ? [{ instruction, message }] : [];
}

/** Such as 0 <= i < n, where the 0 or 1 of one comparison is the left side of the next. */
function chainedComparisons(body: string[]): Found {
  const [compared, widened] = [new Set<string>(), new Set<string>()];
  const message =
    'comparisons do not chain: "a <= i < n" compares the 0 or 1 of "a <= i" with n. Write "a <= i && i < n"';
  return body.flatMap((instruction) => {
    const {
      result,
      opcode,
      operands: [first = ''],
    } = instructionOf(instruction);
    if (opcode === 'zext' && compared.has(valueOf(first.split(' to ')[0]))) widened.add(result);
    if (!/^[if]cmp$/.test(opcode) || !/\b[suo][lg][te] /.test(first)) return [];
    compared.add(result);
    return widened.has(valueOf(first)) ? { instruction, message } : [];
  });
}

export function slipsIn(ir: string): Slip[] {
  const symbols = [...ir.matchAll(DYNAMIC_SHARED)].map(([, symbol = '']) => symbol);
  const found = functionsIn(ir)
    .filter(isUsers)
    .flatMap(({ heading, body }) =>
      [...sharedAliases(body, symbols), ...chainedComparisons(body)].map((each) => ({
        ...each,
        heading,
      })),
    );
  if (found.length === 0) return [];
  const places = new IrPlaces(ir);
  return found.map(({ heading, instruction, message }) => ({
    file: places.fileOf(heading),
    line: places.lineOf(instruction),
    message,
  }));
}
