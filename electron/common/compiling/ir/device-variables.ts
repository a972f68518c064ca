/** The host has a stand-in for each __device__ and __constant__ variable, which clang leaves without a value. */
import { sourceNameOf } from './symbols';
import { operandsOf } from './text';

/** Those that the host must not touch, by their symbols, with their names in the source. */
export const deviceVariablesIn = (deviceIr: string): Map<string, string> =>
  new Map(
    [...deviceIr.matchAll(/^@(\w+) = .*addrspace\([14]\) externally_initialized global (.*)$/gm)]
      .filter(([, , rest]) => !rest?.includes('"warpscope_managed"'))
      .map(([, symbol = '']) => [symbol, sourceNameOf(symbol)]),
  );

/** nvcc gives the stand-in of a const one the same value, so both sides may read one table. */
export function withConstValues(hostIr: string, deviceIr: string): string {
  const values = new Map(
    [
      ...deviceIr.matchAll(
        /^(@\w+) = .*addrspace\([14]\) (?:externally_initialized )?constant (.*)$/gm,
      ),
    ].map(([, symbol, rest = '']) => [symbol, operandsOf(rest)[0] ?? '']),
  );
  return hostIr.replace(
    /^(@\w+)( = [\w ]+ (?:constant|global) )(.*) undef(?=,|$)/gm,
    (all, symbol: string, kind: string, type: string) => {
      const value = values.get(symbol);
      // An address on the device means nothing here.
      return value?.startsWith(`${type} `) && !value.includes('@') ? symbol + kind + value : all;
    },
  );
}
