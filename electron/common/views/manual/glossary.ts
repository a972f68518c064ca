/** Every term that the window explains. `npm run glossary` writes docs/glossary.md from these. */

export interface GlossaryEntry {
  title: string;
  /** For someone in their first week of CUDA, in plain text. */
  meaning: string;
  /** Other words that stand for it. A plural in s needs no mention. */
  spellings?: string[];
  /** The word is everywhere, and also has other senses, so it is marked only where that is asked for. */
  isEveryday?: true;
}

const THREADS = {
  kernel: {
    title: 'Kernel',
    meaning:
      'A function marked __global__ that runs on the GPU. It is written for one thread, and thousands of threads run it at once.',
    isEveryday: true,
  },
  thread: {
    title: 'Thread',
    meaning:
      'One of the many copies of a kernel that run at once. It works out its own index from threadIdx and blockIdx, and so knows which cell is its job.',
    isEveryday: true,
  },
  block: {
    title: 'Block',
    meaning:
      'A team of up to 1,024 threads that can share memory and wait for each other. 16×16 is a block of 256 threads, 16 across and 16 down.',
    isEveryday: true,
  },
  grid: {
    title: 'Grid',
    meaning:
      'All the blocks of one launch. It must be large enough to cover the data, so round up: 1,000 cells need 4 blocks of 256. "auto" does that for you.',
    isEveryday: true,
  },
  launch: {
    title: 'Launch',
    meaning:
      'Starting a kernel, as in add<<<grid, block>>>(…). The CPU goes on at once, and does not wait for the kernel to end.',
    spellings: ['launches'],
    isEveryday: true,
  },
  guard: {
    title: 'Bounds check',
    meaning:
      'The "if (i < n)" of a kernel, also called a guard. A grid that was rounded up has threads beyond the data, and this keeps them from touching memory.',
    spellings: ['guard'],
  },
  warp: {
    title: 'Warp',
    meaning:
      '32 neighbouring threads of a block, which the GPU runs together, one instruction for all of them. What they do together decides how fast a line is.',
  },
  lane: {
    title: 'Lane',
    meaning:
      "A thread's place in its warp, from 0 to 31. A lane that has nothing to do is idle, and the warp takes just as long.",
  },
  divergence: {
    title: 'Divergence',
    meaning:
      'The threads of one warp take different sides of a branch. The warp then runs both sides, one after the other.',
    spellings: ['divergent', 'diverge'],
  },
  barrier: {
    title: 'Barrier',
    meaning:
      '__syncthreads(). No thread of the block goes past it until all have come to it, so what they wrote before it is safe to read after it.',
  },
  race: {
    title: 'Race',
    meaning:
      'Two threads use the same place in memory, at least one writes it, and nothing says which goes first. The answer can then change from run to run.',
  },
  atomic: {
    title: 'Atomic',
    meaning:
      'An operation such as atomicAdd, which reads, changes and writes a value with no other thread in between. Atomics on one address take turns.',
  },
  fence: {
    title: 'Fence',
    meaning:
      '__threadfence(). Other threads see what this one wrote before the fence no later than what it writes after. Unlike a barrier, it waits for nobody.',
  },
  shuffle: {
    title: 'Shuffle',
    meaning:
      'A call such as __shfl_down_sync, by which the lanes of a warp hand each other values without going through memory.',
  },
  reduction: {
    title: 'Reduction',
    meaning:
      'Combining many values into one, such as their sum. Threads do it as a tree: each step halves the number of values.',
  },
} satisfies Record<string, GlossaryEntry>;

const MEMORY = {
  host: {
    title: 'Host',
    meaning: 'The CPU and its memory, where main runs. A kernel cannot read ordinary host memory.',
    isEveryday: true,
  },
  device: {
    title: 'Device',
    meaning:
      'The GPU and its memory. cudaMalloc gives device memory, and cudaMemcpy carries data there and back.',
    isEveryday: true,
  },
  globalMemory: {
    title: 'Global memory',
    meaning:
      "The GPU's main memory, where a kernel's arrays lie. Every thread can reach it. It is large, and slow next to the arithmetic.",
  },
  sector: {
    title: 'Sector',
    meaning:
      'A piece of 32 bytes, the least that global memory moves. A warp needs 4 for 32 neighbouring floats, and 32 for 32 floats that lie far apart.',
  },
  coalescing: {
    title: 'Coalescing',
    meaning:
      "Neighbouring threads touch neighbouring addresses, so that a warp's access to global memory takes few sectors. Let threadIdx.x run along a row.",
    spellings: ['coalesced', 'uncoalesced'],
  },
  sharedMemory: {
    title: 'Shared memory',
    meaning:
      'A small, fast memory, declared __shared__, that the threads of one block have in common. It starts with rubbish in it, and ends with the block.',
  },
  bank: {
    title: 'Bank',
    meaning:
      'Shared memory has 32 banks, and word i lies in bank i mod 32. Threads of a warp that want different words of one bank take turns: a bank conflict.',
    spellings: ['bank conflict'],
  },
  wavefront: {
    title: 'Wavefront',
    meaning:
      'One turn of shared memory, in which each bank serves one word. An access with no bank conflict takes one for 32 floats.',
  },
  tile: {
    title: 'Tile',
    meaning:
      'A piece of a matrix that a block copies into shared memory once, so that its threads can use it many times.',
    isEveryday: true,
  },
  register: {
    title: 'Register',
    meaning:
      'Where a thread keeps its own variables: the fastest storage there is. The more that each thread needs, the fewer threads fit on an SM.',
  },
  spill: {
    title: 'Spill',
    meaning: 'A variable for which no register was left, so that it lives in slow local memory.',
    spellings: ['spilled'],
  },
  localMemory: {
    title: 'Local memory',
    meaning:
      "Where a thread's own array goes when it cannot stay in registers. Despite its name, it is as slow as global memory.",
  },
  pinnedMemory: {
    title: 'Pinned memory',
    meaning:
      'Host memory from cudaMallocHost, which the system may not move. The GPU copies it faster than ordinary, pageable memory, and while the CPU goes on.',
    spellings: ['pageable'],
  },
  managedMemory: {
    title: 'Managed memory',
    meaning:
      'Memory from cudaMallocManaged, also called unified, that host and kernels both use through one pointer. Its pages move to whichever touches them.',
    spellings: ['unified memory'],
  },
  pageFault: {
    title: 'Page fault',
    meaning:
      'A thread touches managed memory that is on the other side, and waits until it has been moved. Prefetching moves it ahead of time.',
    spellings: ['prefetching'],
  },
  stream: {
    title: 'Stream',
    meaning:
      'A queue of copies and launches, which the GPU does in order. Work in different streams may overlap.',
  },
} satisfies Record<string, GlossaryEntry>;

const SPEED = {
  sm: {
    title: 'SM',
    meaning:
      'A streaming multiprocessor: one of the processors that make up a GPU, which has from a few to over a hundred. Each block runs on one SM.',
  },
  occupancy: {
    title: 'Occupancy',
    meaning:
      'How many warps an SM holds, as a share of the most that it could. While one waits for memory another can run, so too few leave it idle. More is not always faster.',
  },
  wave: {
    title: 'Wave',
    meaning:
      'As many blocks as all the SMs hold at once. A grid of 2.1 waves takes about three turns, and one of under 1 does not fill the GPU.',
  },
  computeCapability: {
    title: 'Compute capability',
    meaning:
      "The version number of a GPU's design, such as 8.6, which says what features and limits it has.",
  },
  tensorCore: {
    title: 'Tensor core',
    meaning:
      'A unit of an SM that multiplies small matrices in one step, much faster than the ordinary arithmetic, but from shorter numbers.',
  },
  bandwidth: {
    title: 'Bandwidth',
    meaning: 'Bytes moved in a second. It limits any kernel that does little with each byte.',
  },
  latency: {
    title: 'Latency',
    meaning: 'The wait before anything arrives, however little was asked for.',
  },
  rate: {
    title: 'Rate',
    meaning:
      'The least work that the problem needs, divided by the time: bytes a second (B/s), or operations on floats a second (FLOP/s).',
    isEveryday: true,
  },
  ceiling: {
    title: 'Ceiling',
    meaning:
      "The highest rate that a GPU's memory or arithmetic allows, also called its peak. It is worked out from the card's clocks.",
  },
  roofline: {
    title: 'Roofline',
    meaning:
      'A chart of rate against operations for each byte moved. Under its slope a kernel is limited by memory, and under its flat part by arithmetic.',
  },
  kernelTime: {
    title: 'Kernel time',
    meaning:
      'How long the work itself takes, with the data already in place. It is the median of many samples.',
    spellings: ['kernel only'],
  },
  endToEnd: {
    title: 'End to end',
    meaning:
      "The time from inputs in the host's memory to the output there: the kernel, and the copies both ways.",
  },
  spread: {
    title: 'Spread',
    meaning:
      "The ± after a time says how well it is known: half the width of its median's 95% confidence interval. Times that differ by less may be the same.",
    isEveryday: true,
  },
  speedup: {
    title: 'Speedup',
    meaning:
      "The baseline's time divided by this one's. 4× is four times as fast, 0.5× half as fast, and ≈ marks a difference that noise could explain.",
  },
  breakEven: {
    title: 'Break-even size',
    meaning:
      'The size from which the GPU beats the CPU. Below it, starting the kernel and copying cost more than they save.',
    spellings: ['break-even'],
  },
} satisfies Record<string, GlossaryEntry>;

const WARPSCOPE = {
  replay: {
    title: 'Replay',
    meaning:
      "A run of a kernel on Warpscope's emulator, which acts out a GPU on your CPU. It gives the output, the mistakes and what each line costs, but never a time.",
    spellings: ['replayed', 'emulator'],
  },
  recording: {
    title: 'Recording',
    meaning:
      'A result from a real GPU that comes with Warpscope. Without a GPU, charts of time show one, and name its card.',
  },
  variant: {
    title: 'Variant',
    meaning:
      'One way to solve a problem, such as a plain loop on the CPU, the textbook kernel (naive), or your own kernel (custom).',
  },
  verdict: {
    title: 'Verdict',
    meaning:
      'How a run ended. "ok" means that its output was checked and is right, and that no hazard was found. Only such a run gets a time.',
    isEveryday: true,
  },
  finding: {
    title: 'Finding',
    meaning:
      'A mistake, a piece of advice or a note about a run. Each has a code, such as data-race, and a page in the manual.',
    isEveryday: true,
  },
  hazard: {
    title: 'Hazard',
    meaning:
      'A mistake, such as a race, that makes a run wrong even if its output came out right, since on another day or card it may not.',
  },
  baseline: {
    title: 'Baseline',
    meaning:
      'What something is compared with: the variant that a speedup is over, or the earlier result in the Compare tab.',
  },
  seed: {
    title: 'Seed',
    meaning:
      'The number from which the random inputs are made. The same seed gives the same inputs on every machine.',
    isEveryday: true,
  },
  sweep: {
    title: 'Sweep',
    meaning: 'The same run at each of several sizes, blocks or other values, to see which is best.',
    isEveryday: true,
  },
  budget: {
    title: 'Budget',
    meaning:
      'The seconds that one pass of a variant may take. One that would take longer is skipped.',
    isEveryday: true,
  },
  preset: {
    title: 'Preset',
    meaning:
      'A problem with its controls, and perhaps a kernel, saved under a name. It has no results.',
    isEveryday: true,
  },
  snapshot: {
    title: 'Snapshot',
    meaning:
      'One file with a result, what was asked for, and the machine. It opens anywhere, with all its charts.',
    isEveryday: true,
  },
} satisfies Record<string, GlossaryEntry>;

const TOOLS = {
  clang: {
    title: 'clang',
    meaning:
      'A free C++ compiler that also reads CUDA. Warpscope compiles your code with it for a replay.',
  },
  toolkit: {
    title: 'CUDA toolkit',
    meaning:
      "NVIDIA's compilers and libraries: nvcc builds programs, NVRTC compiles a kernel inside a running app, and CUPTI reports what the GPU did.",
    spellings: ['nvcc', 'NVRTC', 'CUPTI'],
  },
  libraries: {
    title: 'cuBLAS, cuRAND and CUB',
    meaning:
      "NVIDIA's libraries for matrices, for random numbers, and for sums and scans. They are the yardsticks, as the variant called library.",
    spellings: ['cuBLAS', 'cuRAND', 'CUB'],
  },
  ptx: {
    title: 'PTX',
    meaning:
      'The assembly language that a kernel is compiled to. The driver turns it into code for a card, and the emulator runs it as it is.',
  },
} satisfies Record<string, GlossaryEntry>;

export const GLOSSARY_PARTS: Record<string, Record<string, GlossaryEntry>> = {
  Threads: THREADS,
  Memory: MEMORY,
  Speed: SPEED,
  "Warpscope's own words": WARPSCOPE,
  Tools: TOOLS,
};

const ENTRIES = { ...THREADS, ...MEMORY, ...SPEED, ...WARPSCOPE, ...TOOLS };
export type TermId = keyof typeof ENTRIES;
export const GLOSSARY: Record<TermId, GlossaryEntry> = ENTRIES;
