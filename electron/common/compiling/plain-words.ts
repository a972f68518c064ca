/** What a beginner should do about those of clang's messages that do not say. */
const HINTS: [RegExp, string][] = [
  [
    /^reference to __device__ function 'read_[xyz]'/,
    'That is threadIdx, blockIdx or one of their sizes, which only device code has. A kernel starts with __global__ void',
  ],
  [/'(?:const )?(?:threadIdx|blockIdx|blockDim|gridDim)_t'/, 'Name an axis, as in threadIdx.x'],
  [
    /^invalid operands to binary expression \('void \(/,
    'A launch has three angle brackets on each side, as in name<<<blocks, threads>>>(arguments)',
  ],
  [
    /'cout'/,
    'It needs #include <iostream>, and is for the host alone. A kernel prints with printf',
  ],
  [
    /call to __host__ function from|reference to __host__ function/,
    "A kernel can call only functions that are marked __device__, or __host__ __device__ to serve both sides. Most of C++'s library, such as std::vector and rand, is for the host alone",
  ],
  [
    /call to __device__ function from __host__|reference to __device__ function/,
    'The host cannot call a __device__ function. Mark your own __host__ __device__ to serve both sides',
  ],
  [
    /reference to __host__ variable/,
    'Pass its value to the kernel as an argument, or declare it __constant__ and set it with cudaMemcpyToSymbol',
  ],
  [
    /^call to global function .* not configured/,
    'A kernel is launched, as in name<<<blocks, threads>>>(arguments)',
  ],
  [/^kernel call to non-global function/, 'Put __global__ before the function'],
  [/^kernel function type .* must have void return/, 'Hand a result back through a pointer'],
  [
    /undeclared identifier '__(?:shfl(?:_up|_down|_xor)?|ballot|any|all)'/,
    "Today's GPUs have only the form that ends in _sync, whose first argument names the lanes, as in __shfl_down_sync(0xffffffff, value, 1)",
  ],
  [
    /^cannot use variable-length arrays|^variable length array declaration cannot have 'static'/,
    'The size of an array in a kernel must be a constant. For a shared one whose size the launch sets, write "extern __shared__ float name[];" and give its bytes as the third number in <<< >>>',
  ],
  [
    /^initialization is not supported for __shared__/,
    'Declare it without a value, let one thread set it, and then call __syncthreads()',
  ],
  [
    /^no matching function for call to 'atomic/,
    'It takes an address, as in atomicAdd(&total, 1), of an int, unsigned or unsigned long long. atomicAdd also takes a float or a double',
  ],
  [
    /undeclared identifier 's?rand'/,
    'A kernel has no rand. Include <curand_kernel.h>, and use curand_init and curand_uniform',
  ],
  [/^\^ has lower precedence/, 'And ^ is no power: write x * x'],
  [
    /^left operand of comma operator has no effect/,
    'Brackets alone make no pair: write dim3(x, y)',
  ],
];

/** `said` is a message, or one of its notes. */
export const hintFor = (said: string): string | undefined =>
  HINTS.find(([pattern]) => pattern.test(said))?.[1];
