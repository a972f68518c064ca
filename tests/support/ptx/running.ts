/** PTX on the emulator and on the card, through the test addon in this very process. */
import path from 'node:path';

let loaded;
function addon() {
  if (!loaded) {
    const module = { exports: {} };
    process.dlopen(module, process.env.WARPSCOPE_ADDON ?? path.resolve('out/warpscope-test.node'));
    loaded = module.exports;
  }
  return loaded;
}

export const HEADER = '.version 7.8\n.target sm_80\n.address_size 64\n';

/**
 * A module whose kernel has %in and %out, which point at its two buffers, and its thread's number
 * in the grid in %thread.
 */
export const kernelAround = (body, declarations = '') => `${HEADER}${declarations}
.visible .entry test(.param .u64 inputs, .param .u64 outputs) {
.reg .b64 %in, %out;
.reg .b32 %thread, %block, %size;
ld.param.u64 %in, [inputs];
ld.param.u64 %out, [outputs];
cvta.to.global.u64 %in, %in;
cvta.to.global.u64 %out, %out;
mov.u32 %thread, %tid.x;
mov.u32 %block, %ctaid.x;
mov.u32 %size, %ntid.x;
mad.lo.u32 %thread, %block, %size, %thread;
${body}
ret;
}
`;

/** Each throws what it cannot read. The first answers with the module's files, by number. */
export const parsePtx = (ptx) => addon().parsePtx(ptx);
export const loadPtx = (ptx) => addon().loadPtx(ptx);

function launch(
  run,
  { ptx, blocks = 1, threads = 1, inputs = undefined, outputBytes = 8 },
  manner = {},
) {
  const output = Buffer.alloc(outputBytes);
  const input = inputs ? new Uint8Array(inputs.buffer.slice(0)) : new Uint8Array(8);
  return { output, ...run(ptx, blocks, threads, input, output, manner) };
}

/** With its faults. `isPlain` takes no shortcut, and `isUnanalysed` leaves out the costly analyses. */
export const outcomeOf = (kernel, manner = {}) => launch(addon().emulatePtx, kernel, manner);

/** Answers with the output's bytes, and what was printed. It throws if the emulator finds a fault. */
export function emulate(kernel) {
  const outcome = outcomeOf(kernel);
  if (outcome.faults.length > 0) throw new Error(`The emulator: ${outcome.faults.join('; ')}`);
  return outcome;
}

export const runOnCard = (kernel) => launch(addon().runPtxOnCard, kernel);

/** The pointer, as a BigInt, to buffer number `index` of `emulateLaunch`. */
export const addressOfBuffer = (index) => addon().addressOfBuffer(index);

const bytesOf = ({ buffer }) => new Uint8Array(buffer);

/** Each argument and buffer is a typed array. It changes the buffers, and counts the faults. */
export const emulateLaunch = ({ ptx, entry, grid, block, args, buffers }) =>
  addon().emulateLaunch(ptx, entry, grid, block, args.map(bytesOf), buffers.map(bytesOf));
