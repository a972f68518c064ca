/** The emulator's quick paths must give the bits, clocks and faults of its plain one. */
import { expect, it } from 'vitest';
import { CATALOGUE } from '../support/ptx/catalogue';
import { batchesOf, kernelOf } from '../support/ptx/forms';
import { dice, operandRows } from '../support/ptx/numbers';
import { randomKernel } from '../support/ptx/random-kernels';
import { kernelAround, outcomeOf } from '../support/ptx/running';

/** Answers with what the plain path gave. */
function expectSameOutcome(kernel, name) {
  const inHex = ({ output, faults }) => ({ output: output.toString('hex'), faults });
  const plain = outcomeOf(kernel, { isPlain: true, isUnanalysed: true });
  expect(inHex(outcomeOf(kernel, { isUnanalysed: true })), name).toEqual(inHex(plain));
  return plain;
}

it('computes every instruction alike', () => {
  for (const batch of batchesOf(CATALOGUE.flatMap(({ forms }) => forms)))
    expectSameOutcome(kernelOf(batch, operandRows(batch[0].sources, 256)), batch[0].text);
});

it('takes the branches and loops of random kernels alike', () => {
  for (let seed = 0; seed < 60; seed++) {
    const kernel = randomKernel(seed);
    expect(expectSameOutcome(kernel, `seed ${seed}`).output).toEqual(kernel.expected);
  }
});

const INPUT_BYTES = 1024;
const TURNS = 6;

/** Rows of lanes walk through the input, towards an end or past it, and one lane may stray. */
function walkingLoads({ below, pick }) {
  const bytes = pick([4, 4, 8, 2]);
  const threads = pick([32, 64, 64, 48]);
  const [laneStep, rowStep] = [pick([0, 0, 1, 1, 1, 2]) * bytes, pick([0, 16, 17, -16]) * bytes];
  const start = pick([0, 2, 5, 40, INPUT_BYTES / bytes - 34, INPUT_BYTES / bytes - 18]) * bytes;
  const turnStep = pick([bytes, bytes, -bytes, 1, 2 ** 39]);
  const [strayLane, strayBy] = [below(128), pick([bytes, 1, 2 ** 32, 2 ** 40])];
  const ptx = kernelAround(`
    .reg .b32 %turn, %column, %row; .reg .b64 %at, %stray, %clock; .reg .b${8 * bytes} %value; .reg .pred %p;
    and.b32 %column, %thread, 15; shr.u32 %row, %thread, 4;
    mad.wide.s32 %at, %column, ${laneStep}, %in; mad.wide.s32 %at, %row, ${rowStep}, %at;
    setp.eq.u32 %p, %thread, ${strayLane}; selp.b64 %stray, ${strayBy}, 0, %p;
    mad.wide.u32 %out, %thread, ${16 * TURNS}, %out;
    mov.u32 %turn, 0;
  again:
    ld.global.b${8 * bytes} %value, [%at+${start}];
    st.global.b${8 * bytes} [%out], %value;
    add.s64 %at, %at, ${turnStep}; add.s64 %at, %at, %stray; add.u32 %turn, %turn, 1;
    mov.u64 %clock, %clock64; st.global.b64 [%out+8], %clock; add.s64 %out, %out, 16;
    setp.lt.u32 %p, %turn, ${TURNS}; @%p bra again;`);
  const inputs = Uint8Array.from({ length: INPUT_BYTES }, () => below(256));
  return { ptx, threads, inputs, outputBytes: 16 * TURNS * threads };
}

it('loads alike, inside an array, at its ends and beyond them', () => {
  const outcomes = Array.from({ length: 600 }, (_, seed) =>
    expectSameOutcome(walkingLoads(dice(seed)), `seed ${seed}`),
  );
  const sound = outcomes.filter(({ faults }) => faults.length === 0).length;
  expect(Math.min(sound, outcomes.length - sound)).toBeGreaterThan(50);
});
