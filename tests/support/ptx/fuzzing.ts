import assert from 'node:assert/strict';
import { dice } from './numbers';
import { randomKernel } from './random-kernels';
import { loadPtx, parsePtx } from './running';
import { SAMPLE } from './sample';

const AWKWARD = [
  ...'{ } ( ) [ ] < > ; , : | ! @ - + = " \\ /* // . _ % \0 é 0x 0f 1e 1e999 0.5'.split(' '),
  ...'0 -1 255 4194304 2147483648 274877906944 18446744073709551615 99999999999999999999'.split(
    ' ',
  ),
  ...'.b8 .b128 .pred .v4 .f16x2 .shared .local .param .align .entry .func mov call bra'.split(' '),
];

function mutated(pieces, { below, pick }) {
  const text = [...pieces];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(text.length);
    const from = below(text.length);
    const kindOf = (piece = '') => piece[0]?.replace(/\d/, '0').replace(/[a-z]/i, 'a');
    // Most edits keep the grammar, so that they get past the parser.
    const alike = () =>
      pick([...pieces, ...AWKWARD].filter((it) => kindOf(it) === kindOf(text[at])));
    const edit = below(8);
    if (edit === 0) text.splice(at, 1 + below(4));
    else if (edit === 1) text.splice(at, 0, pick(AWKWARD));
    else if (edit === 2) text.splice(at, 0, ...text.slice(from, from + below(20)));
    else if (text[at]) text[at] = alike();
  }
  return (below(20) === 0 ? text.slice(0, below(text.length + 1)) : text).join('');
}

/** Each damaged text is loaded, or refused with a message. Counts how often each happened. */
export function fuzzPtx(rounds) {
  const chance = dice(1);
  const originals = [SAMPLE, SAMPLE, randomKernel(1).ptx].map((text) =>
    text.match(/([.%$]?\w+|[^])\s*/g),
  );
  const counts = { loaded: 0, refused: 0 };
  for (let round = 0; round < rounds; round++) {
    const text = mutated(chance.pick(originals), chance);
    try {
      parsePtx(text);
      loadPtx(text);
      counts.loaded++;
    } catch (error) {
      assert.match(error.message, /PTX|kernel/, `Round ${round} gave: ${error.message}`);
      counts.refused++;
    }
  }
  return counts;
}
