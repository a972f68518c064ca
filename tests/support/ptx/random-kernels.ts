/**
 * Seeded kernels of arithmetic, branches, loops, shuffles, votes and barriers. Each piece is its
 * lines of PTX and a `run`, which does the same in JavaScript to the threads that are given to it.
 */
import { dice } from './numbers';
import { kernelAround } from './running';

const REGISTERS = 6;
const DEEPEST = 3;
const THREADS = 96;
const BLOCKS = 2;

const ARITHMETIC = Object.entries({
  'add.s32': (a, b) => a + b,
  'sub.s32': (a, b) => a - b,
  'xor.b32': (a, b) => a ^ b,
  'max.s32': Math.max,
  'mul.hi.u32': (a, b) => Number((BigInt(a >>> 0) * BigInt(b >>> 0)) >> 32n),
  'mul.lo.s32': Math.imul,
});

const laneOf = (thread) => thread.index % 32;
const warpOf = (thread, threads) => threads.filter(({ index }) => index >> 5 === thread.index >> 5);
const ballotOf = (threads) => threads.reduce((mask, thread) => mask | (1 << laneOf(thread)), 0);

/** All threads read before any of them writes. Adding keeps the registers from running to zero. */
function addTo(register, threads, valueOf) {
  const values = threads.map(valueOf);
  threads.forEach(({ r }, at) => (r[register] = (r[register] + values[at]) | 0));
}

/** At each depth, %mask holds the lanes of the warp that have come there. */
function piecesFrom({ below, pick }) {
  let labels = 0;
  const registers = () => [below(REGISTERS), below(REGISTERS), below(REGISTERS)];
  const added = (d) => `add.s32 %r${d}, %r${d}, %t;`;

  function condition(depth) {
    const [a, b] = registers();
    const bits = 1 << below(32);
    return pick([
      { line: `setp.lt.s32 %p${depth}, %r${a}, %r${b};`, holds: ({ r }) => r[a] < r[b] },
      {
        line: `and.b32 %t, %r${a}, ${bits}; setp.ne.b32 %p${depth}, %t, 0;`,
        holds: ({ r }) => (r[a] & bits) !== 0,
      },
    ]);
  }
  const narrowed = (depth, not = '') =>
    `vote.sync.ballot.b32 %mask${depth + 1}, ${not}%p${depth}, %mask${depth};`;

  function arithmetic(depth) {
    const [d, a, b] = registers();
    const [opcode, apply] = pick(ARITHMETIC);
    const guard = below(3) === 0 ? condition(depth) : undefined;
    return {
      lines: [guard?.line, `${opcode} %t, %r${a}, %r${b};`, guard && `@%p${depth}`, added(d)],
      run: (threads) =>
        addTo(d, guard ? threads.filter(guard.holds) : threads, ({ r }) => apply(r[a], r[b])),
    };
  }

  /** A thread whose chosen lane is absent reads its own. */
  function shuffle(depth) {
    const [d, a, b] = registers();
    return {
      lines: [
        `and.b32 %t, %r${b}, 31; shr.u32 %u, %mask${depth}, %t; and.b32 %u, %u, 1;`,
        `setp.ne.b32 %p${depth}, %u, 0; selp.b32 %u, %t, %lane, %p${depth};`,
        `shfl.sync.idx.b32 %t, %r${a}, %u, 31, %mask${depth};`,
        added(d),
      ],
      run: (threads) =>
        addTo(d, threads, (thread) => {
          const chosen = warpOf(thread, threads).find(
            (each) => laneOf(each) === (thread.r[b] & 31),
          );
          return (chosen ?? thread).r[a];
        }),
    };
  }

  function vote(depth) {
    const [d] = registers();
    const { line, holds } = condition(depth);
    return {
      lines: [line, `vote.sync.ballot.b32 %t, %p${depth}, %mask${depth};`, added(d)],
      run: (threads) => addTo(d, threads, (each) => ballotOf(warpOf(each, threads).filter(holds))),
    };
  }

  function branch(depth) {
    const { line, holds } = condition(depth);
    const [first, second] = [sequence(depth + 1), sequence(depth + 1)];
    const label = `L${labels++}`;
    const inner = `%mask${depth + 1}`;
    return {
      lines: [
        ...[line, narrowed(depth), `@!%p${depth} bra ${label}_else;`, ...first.lines],
        ...[`bra ${label}_end;`, `${label}_else:`, `xor.b32 ${inner}, ${inner}, %mask${depth};`],
        ...[...second.lines, `${label}_end:`],
      ],
      run: (threads) => {
        const others = threads.filter((thread) => !holds(thread));
        first.run(threads.filter(holds));
        second.run(others);
      },
    };
  }

  /** Each thread makes from 0 to 3 turns. */
  function loop(depth) {
    const [a] = registers();
    const body = sequence(depth + 1);
    const [label, left, inner] = [`L${labels++}`, `%left${depth}`, `%mask${depth + 1}`];
    return {
      lines: [
        `bfe.u32 ${left}, %r${a}, 9, 2; mov.b32 ${inner}, %mask${depth};`,
        `${label}: setp.ne.b32 %p${depth}, ${left}, 0;`,
        `vote.sync.ballot.b32 ${inner}, %p${depth}, ${inner}; @!%p${depth} bra ${label}_end;`,
        ...body.lines,
        `sub.u32 ${left}, ${left}, 1; bra ${label}; ${label}_end:`,
      ],
      run: (threads) => {
        const turns = threads.map(({ r }) => (r[a] >> 9) & 3);
        for (let turn = 0; turn < 3; turn++) body.run(threads.filter((_, at) => turns[at] > turn));
      },
    };
  }

  function exchange() {
    const [d, a, b] = registers();
    return {
      lines: [
        `mad.wide.u32 %cell, %local, 4, %cells; st.shared.b32 [%cell], %r${a}; bar.sync 0;`,
        `rem.u32 %t, %r${b}, ${THREADS}; mad.wide.u32 %cell, %t, 4, %cells;`,
        `ld.shared.b32 %t, [%cell]; bar.sync 0; ${added(d)}`,
      ],
      run: (threads) => addTo(d, threads, ({ r }) => threads[(r[b] >>> 0) % THREADS].r[a]),
    };
  }

  function sequence(depth) {
    const kinds = [arithmetic, arithmetic, shuffle, vote];
    if (depth < DEEPEST) kinds.push(branch, loop);
    if (depth === 0) kinds.push(exchange, branch, loop);
    const pieces = Array.from({ length: depth === 0 ? 8 : 1 + below(4) }, () => pick(kinds)(depth));
    return {
      lines: pieces.flatMap(({ lines }) => lines),
      run: (threads) => pieces.forEach(({ run }) => run(threads)),
    };
  }
  return sequence(0);
}

/** A kernel to launch, and the output that it must leave. */
export function randomKernel(seed) {
  const chance = dice(seed);
  const { lines, run } = piecesFrom(chance);
  const inputs = Int32Array.from({ length: BLOCKS * THREADS * REGISTERS }, chance.word);
  const eachRegister = (line) => Array.from({ length: REGISTERS }, (_, at) => line(at));
  const body = [
    `.shared .align 4 .b32 cells[${THREADS}]; .reg .b64 %cells, %cell; .reg .pred %p<${DEEPEST + 1}>;`,
    `.reg .b32 %r<${REGISTERS}>, %mask<${DEEPEST + 1}>, %left<${DEEPEST}>, %t, %u, %lane, %local;`,
    'mov.u64 %cells, cells; mov.u32 %lane, %laneid; mov.u32 %local, %tid.x; mov.b32 %mask0, -1;',
    `mad.wide.u32 %in, %thread, ${4 * REGISTERS}, %in;`,
    `mad.wide.u32 %out, %thread, ${4 * REGISTERS}, %out;`,
    ...eachRegister((at) => `ld.global.b32 %r${at}, [%in+${4 * at}];`),
    ...lines.filter(Boolean),
    ...eachRegister((at) => `st.global.b32 [%out+${4 * at}], %r${at};`),
  ];

  const expected = inputs.slice();
  const threads = Array.from({ length: BLOCKS * THREADS }, (_, index) => ({
    index,
    r: expected.subarray(index * REGISTERS, (index + 1) * REGISTERS),
  }));
  for (let block = 0; block < BLOCKS; block++)
    run(threads.slice(block * THREADS, (block + 1) * THREADS));
  return {
    ptx: kernelAround(body.join('\n')),
    blocks: BLOCKS,
    threads: THREADS,
    inputs,
    outputBytes: inputs.byteLength,
    expected: Buffer.from(expected.buffer),
  };
}
