/**
 * To tell a point inside a circle from one outside takes a square or a length of something that
 * varies. A count that comes from code with neither was made up.
 */
import { groupBy } from '../../../base/collections';

interface Statement {
  opcode: string;
  result: string;
  sources: string[];
}

const STATEMENT = /^[\s{]*(?:@!?%\w+\s+)?([a-z][\w.]*)\s+(%?\w+)\s*,([^;]*);/gm;
const PRODUCT = /^(?:mul|mad|fma)(?:24)?\./;
const FLOAT = /\.b?f(?:16|32|64)/;
const LENGTH = /^(?:warpscope\.)?(?:dp[24]a|r?sqrt|r?hypot|r?norm3d|pow|lg2|a?sin|a?cos)\./;

function measuresIn(code: string): boolean {
  const statements = [...code.matchAll(STATEMENT)].map(
    ([, opcode = '', result = '', rest = '']): Statement => ({
      opcode,
      result,
      sources: rest.split(',').map((source) => source.trim()),
    }),
  );
  const setters = groupBy(statements, ({ result }) => result);
  // Such as atan(1.0), which is a number though it is not written as one.
  const constants = new Set<string>();
  const varies = (source = ''): boolean => !/^[-\d]/.test(source) && !constants.has(source);
  for (const { result, sources } of statements)
    if (setters.get(result)?.length === 1 && !sources.some(varies)) constants.add(result);

  return statements.some(({ opcode, sources: [a, b] }) =>
    PRODUCT.test(opcode)
      ? // Any index is a product of whole numbers, so of those only a square counts.
        varies(a) && varies(b) && (FLOAT.test(opcode) || a === b)
      : LENGTH.test(opcode) && varies(a),
  );
}

/** Each function numbers its registers anew. */
export const measuresDistance = (ptx: string): boolean =>
  ptx.split(/\.(?:entry|func)\b/).some(measuresIn);
