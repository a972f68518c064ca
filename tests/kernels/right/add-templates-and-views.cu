// Classes, templates and operators, as a C++ programmer would have it.
template <class Element>
class View {
 public:
  __device__ View(Element* cells, int2 shape) : cells_(cells), shape_(shape) {}
  __device__ bool has(uint3 at) const { return at.x < shape_.x && at.y < shape_.y; }
  __device__ __forceinline__ Element& operator[](uint3 at) const {
    return cells_[at.y * shape_.x + at.x];
  }

 private:
  Element* cells_;
  int2 shape_;
};

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const dim3 block = blockDim;
  const uint3 at = {blockIdx.x * block.x + threadIdx.x, blockIdx.y * block.y + threadIdx.y, 0};
  const View<const Cell> left(a, {cols, rows}), right(b, {cols, rows});
  const View<Cell> sum(c, {cols, rows});
  if (!sum.has(at)) return;
  sum[at] = left[at] + right[at];
}
