/**
 * An optimiser takes a variable without a value to have whatever value suits it, and the mistake is
 * gone. So each variable gets a flag that a store sets. A load while it is clear gives a register
 * that nothing writes, on the load's own line. Where a store always comes first, LLVM drops it all.
 */
import { instructionOf, isUsers, pointerTo, valueOf, type IrFunction } from './text';

/** The type that holds it in a register, that register's letter, and its width. */
function registerFor(type: string): [type: string, letter: string, bits: number] | undefined {
  if (type === 'ptr' || type.endsWith('*') || type === 'i64') return [type, 'l', 64];
  if (type === 'i8' || type === 'i16') return ['i16', 'h', 16];
  if (type === 'i32') return [type, 'r', 32];
  if (type === 'float') return [type, 'f', 32];
  return type === 'double' ? [type, 'd', 64] : undefined;
}

/** Instructions that give `result` what a register holds that nothing writes. */
export function unwrittenValue(
  result: string,
  type: string,
  name: string,
  place: string,
): string[] {
  const [held, letter, bits] = registerFor(type) ?? [];
  const register = name.replace(/\W/g, '_');
  const code = `{ .reg .b${bits} ${register}; mov.b${bits} $0, ${register}; }`;
  return [
    // Being convergent keeps it in its place.
    `  ${result}.held = call ${held} asm "${code}", "=${letter}"() convergent nomerge nounwind readnone willreturn${place}`,
    `  ${result} = ${held === type ? 'bitcast' : 'trunc'} ${held} ${result}.held to ${type}${place}`,
  ];
}

/** One whose address is taken stays in memory, where the emulator sees for itself. */
function watchedIn(body: string[]): Map<string, string> {
  const watched = new Map<string, string>();
  let isAtStart = true;
  for (const line of body) {
    const { result, opcode, operands } = instructionOf(line);
    if (opcode === 'alloca') {
      if (registerFor(operands[0] ?? '')) watched.set(result, operands[0] ?? '');
      continue;
    }
    const address = opcode === 'load' || opcode === 'store' ? valueOf(operands[1]) : '';
    const isWhole = `${operands[0]} `.startsWith(`${watched.get(address)} `);
    const isSettled = isAtStart && opcode === 'store';
    for (const [name] of line.matchAll(/%[-\w$.]+/g))
      if (name !== address || !isWhole || isSettled) watched.delete(name);
    // After a load, a store at the start no longer settles all.
    if (opcode === 'br' || opcode === 'switch' || watched.has(address)) isAtStart = false;
  }
  return watched;
}

export function withUnwrittenKept(each: IrFunction): string[] {
  if (!isUsers(each)) return each.body;
  const watched = watchedIn(each.body);
  const pointer = pointerTo('i1', each);
  return each.body.flatMap((line, index) => {
    const { result, opcode, operands, place } = instructionOf(line);
    const variable = opcode === 'alloca' ? result : valueOf(operands[1]);
    const type = watched.get(variable);
    if (!type || variable.startsWith('%"')) return line;

    const flag = `%warpscope.written.${variable.slice(1)}`;
    if (opcode === 'alloca')
      return [line, `  ${flag} = alloca i1`, `  store i1 false, ${pointer} ${flag}`];
    if (opcode === 'store') return [line, `  store i1 true, ${pointer} ${flag}`];
    const name = `%warpscope.read.${index}`;
    return [
      line.replace(result, name),
      `  ${name}.flag = load i1, ${pointer} ${flag}`,
      ...unwrittenValue(`${name}.none`, type, `unwritten_${variable.slice(1)}`, place),
      `  ${result} = select i1 ${name}.flag, ${type} ${name}, ${type} ${name}.none${place}`,
    ];
  });
}
