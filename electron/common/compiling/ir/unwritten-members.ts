/**
 * An optimiser would give a struct variable's unwritten members any value that suits it. So each
 * member starts with a register that nothing writes. Where a store replaces that, LLVM drops it.
 */
import { range } from '../../base/collections';
import { instructionOf, isUsers, operandsOf, pointerTo, valueOf, type IrFunction } from './text';
import { unwrittenValue } from './unwritten';

/** Narrower members get packed together, by arithmetic that would spoil their neighbours. */
const FOLLOWED = /^(i32|i64|float|double|ptr|.*\*)$/;
/** cuRAND's functions are inlined, so a state that lacks its curand_init is followed too. */
const KEEPS_NO_ADDRESS = /@llvm\.mem(?:cpy|set)\.|@_Z\d+curand/;
const MOST_MEMBERS = 32;

interface Member {
  type: string;
  indices: number[];
}

/** The members of a union overlap, so it has none that must be written. */
function membersOf(type: string, structs: Map<string, string>): Member[] {
  if (FOLLOWED.test(type)) return [{ type, indices: [] }];
  const [, length = 0, element = ''] = /^\[(\d+) x (.*)\]$/.exec(type) ?? [];
  const fields = /^%"?union\./.test(type) ? undefined : /\{(.*)\}/.exec(structs.get(type) ?? '');
  const parts = fields
    ? operandsOf(fields[1] ?? '')
    : range(Math.min(Number(length), MOST_MEMBERS)).map(() => element);
  const members: Member[] = [];
  for (const [index, part] of parts.entries()) {
    if (members.length >= MOST_MEMBERS) break;
    for (const { type: leaf, indices } of membersOf(part, structs))
      members.push({ type: leaf, indices: [index, ...indices] });
  }
  return members;
}

/** Those that can live in registers. In memory, the emulator sees for itself. */
function structsInRegisters(body: string[]): Set<string> {
  const variableAt = new Map<string, string>();
  const found = new Set<string>();
  for (const line of body) {
    const { result, opcode, operands } = instructionOf(line);
    if (opcode === 'alloca') {
      variableAt.set(result, result);
      if (/^%.*[^*]$/.test(operands[0] ?? '')) found.add(result);
      continue;
    }
    const isAccess = opcode === 'load' || opcode === 'store';
    const isFixedPart =
      opcode === 'bitcast' ||
      (opcode === 'getelementptr' && operands.slice(2).every((index) => !valueOf(index)));
    // A bit field is written by reading its neighbours.
    const isPlain = !result.startsWith('%bf.') && !operands[0]?.startsWith('volatile ');
    for (const [name] of line.matchAll(/%[-\w$.]+/g)) {
      const variable = name === result ? undefined : variableAt.get(name);
      if (variable === undefined || KEEPS_NO_ADDRESS.test(line)) continue;
      if (isFixedPart) variableAt.set(result, variable);
      else if (!isAccess || !isPlain || name !== valueOf(operands[1])) found.delete(variable);
    }
  }
  return found;
}

export function withUnwrittenMembersKept(each: IrFunction, structs: Map<string, string>): string[] {
  if (!isUsers(each)) return each.body;
  const followed = structsInRegisters(each.body);
  return each.body.flatMap((line, index) => {
    const { result, operands } = instructionOf(line);
    if (!followed.has(result)) return line;
    const [struct = ''] = operands;
    const starts = membersOf(struct, structs).flatMap(({ type, indices }, member) => {
      const name = `%warpscope.member.${index}.${member}`;
      const path = [0, ...indices].map((step) => `i32 ${step}`).join(', ');
      return [
        ...unwrittenValue(name, type, `unwrittenIn_${result.slice(1)}`, ''),
        `  ${name}.at = getelementptr ${struct}, ${pointerTo(struct, each)} ${result}, ${path}`,
        `  store ${type} ${name}, ${pointerTo(type, each)} ${name}.at`,
      ];
    });
    return [line, ...starts];
  });
}
