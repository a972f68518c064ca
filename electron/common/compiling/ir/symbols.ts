/** The names and shapes that the source gave, which PTX no longer has. */
import type { PtxSymbol } from '../../model/replayable';
import { functionsIn, operandsOf, structsIn, valueOf } from './text';

const LONGEST_NAME = 255;

/** A mangled name ends with the variable's own, after its length. */
export function sourceNameOf(symbol: string): string {
  if (!symbol.startsWith('_Z')) return symbol;
  // What follows may close a namespace, or tell two variables of one name apart.
  for (const end of [symbol, symbol.replace(/E$|_\d$|__\d+_$/, '')]) {
    for (let length = Math.min(end.length, LONGEST_NAME); length > 0; length--) {
      const [before, name] = [end.slice(0, -length), end.slice(-length)];
      if (before.endsWith(String(length)) && /^\D/.test(name)) return name;
    }
  }
  return symbol;
}

export function parametersIn(ir: string, entry: string): string[] {
  const heading = functionsIn(ir).find(({ name }) => name === entry)?.heading ?? '';
  return operandsOf(heading.slice(heading.indexOf('(') + 1))
    .filter(Boolean)
    .map((parameter) => valueOf(parameter).replace(/^%\d*/, ''));
}

const roundedUp = (bytes: number, step: number): number => Math.ceil(bytes / step) * step;

function layoutOf(
  type: string,
  structs: Map<string, string>,
): { bytes: number; alignment: number } {
  const [, length, element] = /^\[(\d+) x (.*)\]$/.exec(type) ?? [];
  if (element) {
    const { bytes, alignment } = layoutOf(element, structs);
    return { bytes: Number(length) * bytes, alignment };
  }
  const [, packed, members] = /^(<?)\{(.*)\}>?$/.exec(structs.get(type) ?? type) ?? [];
  if (members === undefined) {
    const bytes = type === 'float' ? 4 : Math.ceil(Number(/^i(\d+)$/.exec(type)?.[1] ?? 64) / 8);
    return { bytes, alignment: bytes };
  }
  let [end, alignment] = [0, 1];
  for (const member of operandsOf(members).map((each) => layoutOf(each, structs))) {
    const step = packed ? 1 : member.alignment;
    [end, alignment] = [roundedUp(end, step) + member.bytes, Math.max(alignment, step)];
  }
  return { bytes: roundedUp(end, alignment), alignment };
}

/** The type that a text starts with ends at the first space that no bracket holds. */
const firstType = (text: string): string =>
  (operandsOf(text.replaceAll(' ', ', '))[0] ?? '').replaceAll(', ', ' ');

export function symbolsIn(ir: string): Record<string, PtxSymbol> {
  const structs = structsIn(ir);
  const variables = [...ir.matchAll(/^@(\w+) = [\w ()]*? (?:global|constant) (.*)$/gm)];
  return Object.fromEntries(
    variables.map(([, symbol = '', rest = '']) => {
      const dimensions: number[] = [];
      let type = firstType(rest);
      for (let array; (array = /^\[(\d+) x (.*)\]$/.exec(type)); type = array[2] ?? '')
        dimensions.push(Number(array[1]));
      const elementBytes = layoutOf(type, structs).bytes;
      return [symbol, { name: sourceNameOf(symbol), elementBytes, dimensions }];
    }),
  );
}
