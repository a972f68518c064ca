/** Finds a kernel in PTX from nvcc, NVRTC or clang. */

/** What a source calls the kernel that readies its scratch. */
export const SET_UP = 'setUp';

export interface PtxEntry {
  /** As the compiler has mangled it. */
  name: string;
  /** The text between its brackets, between those and its braces, and between its braces. */
  parameters: string;
  directives: string;
  body: string;
  parameterTypes: string[];
  /** The offset after its last brace. */
  end: number;
}

const withoutComments = (ptx: string): string => ptx.replace(/\/\/.*/g, '');

/** The text between the brace at `open` and the one that closes it. */
function bodyAt(ptx: string, open: number): string {
  let depth = 0;
  for (const { 0: token, index } of ptx.slice(open).matchAll(/\/\/.*|[{}]/g)) {
    depth += Number(token === '{') - Number(token === '}');
    if (depth === 0) return ptx.slice(open + 1, open + index);
  }
  return ptx.slice(open + 1);
}

/** `kernel` is its name in the source. */
export function entryIn(ptx: string, kernel: string): PtxEntry | undefined {
  const head = new RegExp(
    String.raw`\.entry (${kernel}|_Z${kernel.length}${kernel}\w+)\(([^)]*)\)([^{;]*)\{`,
  ).exec(ptx);
  if (!head) return undefined;
  const [whole, name = '', parameters = '', directives = ''] = head;
  const open = head.index + whole.length - 1;
  const body = bodyAt(ptx, open);
  return {
    name,
    parameters: withoutComments(parameters),
    directives: withoutComments(directives),
    body: withoutComments(body),
    parameterTypes: [...parameters.matchAll(/\.param (\S+)/g)].map(([, type = '']) => type),
    end: open + body.length + 2,
  };
}

/** The code of its device functions: those that the compiler has not inlined. */
export const functionBodiesIn = (ptx: string): string[] =>
  [...ptx.matchAll(/^(?:\.\w+ )*\.func\b[^{;]*\{/gm)].map(({ 0: head, index }) =>
    withoutComments(bodyAt(ptx, index + head.length - 1)),
  );
