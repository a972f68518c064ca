import { describe, expect, it } from 'vitest';
import { sourceNameOf } from '../compiling/ir/symbols';
import { jointVerdict } from '../compiling/joint-verdict';

it.each([
  ['plain', 'plain'],
  ['_ZL5table', 'table'],
  ['_ZZ6matmulPKfS0_PfiiiE5tileB', 'tileB'],
  ['_ZZ4fillPiiiiE6tile1a', 'tile1a'],
  ['_ZZ4fillPiiiiE4tile_0', 'tile'],
  ['_ZZ4fillPiiiiE6tile_0', 'tile_0'],
  ['_ZN2my4TILEE', 'TILE'],
  ['_ZZ3sumILi32EEfvE7partial', 'partial'],
])('the symbol %s is %s in the source', (symbol, name) => expect(sourceNameOf(symbol)).toBe(name));

describe('two compilers', () => {
  const said = (severity, message) => [{ severity, message, line: 3 }];
  const nvrtc = { diagnostics: said('warning', 'n'), compiled: 'for a GPU', cubin: 'cubin' };
  const clang = { diagnostics: said('warning', 'c'), compiled: 'for a replay', replayable: 'ptx' };
  const [nvrtcError, clangError] = ['n', 'c'].map((by) => ({ diagnostics: said('error', by) }));
  const noClang = { code: 'no-clang' };
  const lacking = { diagnostics: [], noReplay: { code: 'unsupported' } };
  const unsupported = expect.objectContaining({ code: 'unsupported', line: 3 });

  it.each([
    ['nvrtc', nvrtc, clang, { ...nvrtc, replayable: 'ptx' }],
    ['nvrtc', nvrtcError, clang, nvrtcError],
    ['nvrtc', nvrtc, clangError, { ...nvrtc, noReplay: unsupported }],
    ['nvrtc', nvrtc, undefined, { ...nvrtc, noReplay: noClang }],
    ['nvrtc', undefined, clang, clang],
    ['clang', nvrtc, clang, { ...nvrtc, diagnostics: clang.diagnostics, replayable: 'ptx' }],
    ['clang', nvrtcError, clang, clang],
    ['clang', nvrtcError, clangError, clangError],
    ['clang', nvrtcError, lacking, nvrtcError],
    ['clang', nvrtcError, undefined, nvrtcError],
    ['clang', undefined, lacking, lacking],
  ])('come to one verdict where %s judges (%#)', async (judge, byNvrtc, byClang, verdict) => {
    const giving = (answer) => answer && (() => Promise.resolve(answer));
    const compilers = { nvrtc: giving(byNvrtc), clang: giving(byClang), noClang };
    expect(await jointVerdict(judge, compilers)).toEqual(verdict);
  });
});
