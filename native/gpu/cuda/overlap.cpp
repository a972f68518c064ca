// A GPU has a copy engine for each direction, and they work while its SMs do. So each of the three
// gets a stream. A stream keeps its own steps in order, and an event makes it wait for another's:
//
//   copy in     [0][1][2][3]
//   kernel         [0][1][2][3]
//   copy back         [0][1][2][3]
//
// The memory must be pinned. A copy of pageable memory would hold up the host, and with it all the
// steps that it has yet to queue.
#include "gpu/cuda/overlap.h"

#include <map>

#include "gpu/cuda/device.h"
#include "gpu/cuda/handles.h"

namespace ws::gpu {
namespace {

struct CopyStreams {
  Stream in = makeStream();
  Stream back = makeStream();
  // A wait is for what its event marked at that moment, so an event can be used again at once.
  std::map<size_t, Event> ofChunk;

  cudaEvent_t eventOf(size_t chunk) {
    Event& event = ofChunk[chunk];
    if (!event) event = makeEvent(cudaEventDisableTiming);
    return event.get();
  }
};

// Waits on every way out, or a copy could outlive the memory that it writes.
struct Drain {
  const CopyStreams& streams;

  ~Drain() {
    for (cudaStream_t each : {streams.in.get(), stream(), streams.back.get()})
      cudaStreamSynchronize(each);
  }
};

void copyPieces(Problem& problem, const std::vector<Piece>& pieces, Place from, Place to,
                cudaStream_t on) {
  const cudaMemcpyKind kind = to == Place::Device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
  for (const auto& [index, bytes, rows, pitch] : pieces) {
    std::byte* target = problem.array(index).at(to) + bytes.begin;
    const std::byte* source = problem.array(index).at(from) + bytes.begin;
    if (rows == 1) {
      WS_CUDA(cudaMemcpyAsync(target, source, bytes.size(), kind, on));
    } else {
      WS_CUDA(cudaMemcpy2DAsync(target, pitch, source, pitch, bytes.size(), rows, kind, on));
    }
  }
}

// `step(name, chunk, stream, enqueue)` must call `enqueue`.
template <class Step>
void runChunks(Problem& problem, const std::vector<Chunk>& chunks, const ChunkWork& work,
               Step step) {
  CopyStreams& streams = perDevice<CopyStreams>();
  const cudaStream_t in = streams.in.get(), back = streams.back.get();
  const Drain drain{streams};

  for (size_t i = 0; i < chunks.size(); ++i) {
    if (!chunks[i].in.empty()) {
      step("copy-in", i, in,
           [&] { copyPieces(problem, chunks[i].in, Place::Pinned, Place::Device, in); });
    }
    WS_CUDA(cudaEventRecord(streams.eventOf(i), in));
  }
  for (size_t i = 0; i < chunks.size(); ++i) {
    WS_CUDA(cudaStreamWaitEvent(stream(), streams.eventOf(i)));
    step("kernel", i, stream(), [&] { work(chunks[i]); });
    if (chunks[i].back.empty()) continue;
    WS_CUDA(cudaEventRecord(streams.eventOf(i), stream()));
    WS_CUDA(cudaStreamWaitEvent(back, streams.eventOf(i)));
    step("copy-back", i, back,
         [&] { copyPieces(problem, chunks[i].back, Place::Device, Place::Pinned, back); });
  }
  // The last chunk has a result, whose copy comes after everything else.
  WS_CUDA(cudaStreamSynchronize(back));
}

Event recordedOn(cudaStream_t on) {
  Event event = makeEvent();
  WS_CUDA(cudaEventRecord(event.get(), on));
  return event;
}

}  // namespace

void overlap(Problem& problem, const std::vector<Chunk>& chunks, const ChunkWork& work) {
  runChunks(problem, chunks, work,
            [](const char*, size_t, cudaStream_t, const auto& enqueue) { enqueue(); });
}

std::vector<Span> traceOverlap(Problem& problem, const std::vector<Chunk>& chunks,
                               const ChunkWork& work) {
  std::vector<Span> spans;
  std::vector<Event> ends;
  runChunks(problem, chunks, work,
            [&](const char* name, size_t chunk, cudaStream_t on, const auto& enqueue) {
              spans.push_back({name, static_cast<int64_t>(chunk), 0, 0});
              ends.push_back(recordedOn(on));
              enqueue();
              ends.push_back(recordedOn(on));
            });
  const auto msAt = [&](size_t end) {
    float ms = 0;
    WS_CUDA(cudaEventElapsedTime(&ms, ends.front().get(), ends[end].get()));
    return std::max(0.0, double{ms});
  };
  for (size_t i = 0; i < spans.size(); ++i) {
    spans[i].startMs = msAt(2 * i);
    spans[i].endMs = msAt(2 * i + 1);
  }
  return spans;
}

}  // namespace ws::gpu
