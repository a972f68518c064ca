#include "runs/chunks.h"

#include <algorithm>

#include "core/error.h"

namespace ws {
namespace {

// Only the first chunk's way in and the last one's way back are not hidden. More chunks would
// shorten those, but each would leave more of the GPU idle.
constexpr int64_t kMostChunks = 8;
// With fewer bytes than this, starting a chunk's copies costs more than hiding them saves.
constexpr int64_t kSmallestChunkBytes = 2 << 20;
// The copy engine is slow on narrower strips of columns, and refuses longer rows.
constexpr int64_t kNarrowestStripBytes = 2048;
constexpr int64_t kLongestRowBytes = (int64_t{1} << 31) - 1;

const CutArray* cutOf(const Cut& cut, const ArrayLayout& array) {
  const auto found = std::ranges::find(cut.arrays, array.name, &CutArray::name);
  return found == cut.arrays.end() ? nullptr : &*found;
}

int64_t itemsPerChunk(const Layout& layout, const Cut& cut, int64_t blocksPerStep, int sms) {
  int64_t cutBytes = 0;
  int64_t fewest = 1;
  for (const ArrayLayout& array : layout.arrays) {
    const CutArray* how = cutOf(cut, array);
    if (!how) continue;
    cutBytes += array.bytes();
    if (!how->byColumns) continue;
    if (array.bytes() / array.rows > kLongestRowBytes) return cut.items;
    fewest = kNarrowestStripBytes / bytesOf(array.type);
  }
  const int64_t count = std::clamp<int64_t>(cutBytes / kSmallestChunkBytes, 1, kMostChunks);
  // A chunk ends when its slowest SM does, so all should get equally many blocks.
  const int64_t wave = cut.itemsPerStep * std::max<int64_t>(1, sms / blocksPerStep);
  return ceilDiv(std::max(fewest, ceilDiv(cut.items, count)), wave) * wave;
}

Piece pieceOf(size_t index, const ArrayLayout& array, const CutArray& how, int64_t items,
              Range some) {
  const int64_t rows = how.byColumns ? array.rows : 1;
  const int64_t pitch = array.bytes() / rows;
  const auto edge = [&](int64_t item) {
    return item == 0 ? 0 : std::min(item + how.halo, items) * (pitch / items);
  };
  return {index, {edge(some.begin), edge(some.end)}, rows, pitch};
}

void addPieces(Chunk& chunk, const Layout& layout, const Cut& cut) {
  for (size_t index = 0; index < layout.arrays.size(); ++index) {
    const ArrayLayout& array = layout.arrays[index];
    const bool isInput = array.role == Role::Input;
    std::vector<Piece>& pieces = isInput ? chunk.in : chunk.back;
    if (const CutArray* how = cutOf(cut, array)) {
      const Piece piece = pieceOf(index, array, *how, cut.items, chunk.items);
      if (piece.bytes.size() > 0) pieces.push_back(piece);
    } else if (isInput ? chunk.items.begin == 0 : chunk.items.end == cut.items) {
      pieces.push_back({index, {0, array.bytes()}});
    }
  }
}

}  // namespace

std::vector<Chunk> chunksOf(const Layout& layout, const Cut& cut, int64_t blocks, int sms) {
  const int64_t steps = ceilDiv(cut.items, cut.itemsPerStep);
  const bool takesAll = cut.blocks == ChunkBlocks::All;
  if (!takesAll && blocks % steps != 0)
    throw Error(Fault::Internal, "The grid does not have equally many blocks for each step");
  const int64_t blocksPerStep = takesAll ? blocks : blocks / steps;
  const int64_t size = itemsPerChunk(layout, cut, blocksPerStep, sms);
  if (size >= cut.items) return {};

  std::vector<Chunk> chunks;
  const auto blocksFor = [&](int64_t items) {
    return ceilDiv(items, cut.itemsPerStep) * blocksPerStep;
  };
  for (int64_t first = 0; first < cut.items; first += size) {
    Chunk chunk{{first, std::min(first + size, cut.items)}, {0, blocks}};
    if (cut.blocks == ChunkBlocks::Own)
      chunk.blocks = {blocksFor(first), blocksFor(chunk.items.end)};
    if (cut.blocks == ChunkBlocks::First) chunk.blocks = {0, blocksFor(chunk.items.size())};
    addPieces(chunk, layout, cut);
    chunks.push_back(std::move(chunk));
  }
  return chunks;
}

}  // namespace ws
