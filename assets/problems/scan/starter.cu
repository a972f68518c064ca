// Set out[i] to in[0] + in[1] + ... + in[i], for every i below n.
// Keep the kernel's name and parameters. All the rest is yours.
constexpr int BLOCK_X = 256;
constexpr int ITEMS_X = 0x7FFFFFFF;  // One block covers any list.

__global__ void scan(const int* in, int* out, int n) {
  for (size_t first = 0; first < n; first += BLOCK_X) {
    const size_t i = first + threadIdx.x;

    // Your turn: add the cells before i, of this piece and earlier ones.
    if (i < n) out[i] = in[i];
  }
}
