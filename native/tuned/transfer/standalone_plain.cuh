// Copies a random matrix, and a zeroed vector with one float for each row, checking every call.
#include "gpu/standalone/matrix.cuh"

int main() {
  using namespace ws;
  const int64_t cells = run::rows * run::cols;
  std::vector<float> source = randomCells<float>(run::seed, 1, cells, run::range);
  source.resize(cells + run::rows);

  const bool toDevice = run::direction == "to-device";
  std::vector<float> host = source;
  Buffer device(source.size() * sizeof(float), kPoison);
  if (!toDevice) {
    device.upload(source);
    std::memset(host.data(), kPoison, device.bytes);
  }
  // Pinned pages stay where they are, so the GPU's copy engine can reach them itself.
  const bool pinned = run::variant == "pinned";
  if (pinned) CHECK(cudaHostRegister(host.data(), device.bytes, cudaHostRegisterDefault));

  float* to = toDevice ? static_cast<float*>(device.data) : host.data();
  const float* from = toDevice ? host.data() : static_cast<float*>(device.data);
  const cudaMemcpyKind kind = toDevice ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
  const float ms = timeOnGpu([&] {
    CHECK(cudaMemcpy(to, from, cells * sizeof(float), kind));
    CHECK(cudaMemcpy(to + cells, from + cells, run::rows * sizeof(float), kind));
  });

  if (pinned) CHECK(cudaHostUnregister(host.data()));
  printMatrix(toDevice ? device.download<float>() : host);
  std::printf("the copy took %.4f ms\n", ms);
  return 0;
}
