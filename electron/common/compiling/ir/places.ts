/** Which file and line the IR's metadata gives each function and instruction. */

/** "./sub/../a.cu" is "a.cu". */
export function plainPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || parts.length === 0)) parts.push(part);
  }
  return parts.join('/');
}

/** The IR writes a byte that is no plain ASCII as two hex digits, and PTX as three octal ones. */
export const unescaped = (text: string, base: 8 | 16): string =>
  decodeURIComponent(
    text
      .replaceAll('%', '%25')
      .replace(
        base === 16 ? /\\([\dA-F]{2})/g : /\\([0-7]{3})/g,
        (_, digits: string) => `%${parseInt(digits, base).toString(16).padStart(2, '0')}`,
      ),
  );

export class IrPlaces {
  private readonly nodes: Map<string, string>;

  constructor(ir: string) {
    const found = ir.matchAll(/^(!\d+) = (?:distinct )?!DI(?:Location|Subprogram|File)\((.*)$/gm);
    this.nodes = new Map([...found].map(([, id = '', fields = '']) => [id, fields]));
  }

  fileOf(heading: string): string {
    const file = this.follow(this.follow(heading, /!dbg (!\d+)/), /\bfile: (!\d+)/);
    return plainPath(unescaped(/filename: "([^"]*)"/.exec(file)?.[1] ?? '', 16));
  }

  /** 0 if it has none. */
  lineOf(instruction: string): number {
    return Number(/^line: (\d+)/.exec(this.follow(instruction, /!dbg (!\d+)/))?.[1] ?? 0);
  }

  private follow(text: string, link: RegExp): string {
    return this.nodes.get(link.exec(text)?.[1] ?? '') ?? '';
  }
}
