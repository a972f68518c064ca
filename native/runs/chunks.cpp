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

Chunk chunkOf(const Layout& layout, const Cut& cut, int64_t blocksPerStep, Range items) {
  const auto blocksFor = [&](int64_t count) {
    return ceilDiv(count, cut.itemsPerStep) * blocksPerStep;
  };
  Chunk chunk{items, {0, blocksPerStep}};
  if (cut.blocks == ChunkBlocks::Own) chunk.blocks = {blocksFor(items.begin), blocksFor(items.end)};
  if (cut.blocks == ChunkBlocks::First) chunk.blocks = {0, blocksFor(items.size())};
  addPieces(chunk, layout, cut);
  return chunk;
}

// Some columns of a piece that has whole rows.
Piece columnsOf(const Piece& piece, const ArrayLayout& array, Range columns) {
  const int64_t cell = bytesOf(array.type), pitch = array.cols * cell;
  const auto edge = [&](int64_t col) { return piece.bytes.begin + std::min(col * cell, pitch); };
  return {piece.array, {edge(columns.begin), edge(columns.end)}, piece.bytes.size() / pitch, pitch};
}

// The part of `rows` that these columns of the grid do. Its first strip brings the other inputs.
Chunk stripOf(const Layout& layout, const Strips& how, const Chunk& rows, Range gridColumns) {
  const Range columns = {gridColumns.begin * how.columnsPerBlock,
                         gridColumns.end * how.columnsPerBlock};
  Chunk strip{rows.items, rows.blocks, gridColumns};
  for (const Piece& piece : rows.in) {
    const ArrayLayout& array = layout.arrays[piece.array];
    if (array.name == how.input) {
      strip.in.push_back(columnsOf(piece, array, columns));
    } else if (gridColumns.begin == 0) {
      strip.in.push_back(piece);
    }
  }
  for (const Piece& piece : rows.back)
    strip.back.push_back(columnsOf(piece, layout.arrays[piece.array], columns));
  return strip;
}

int64_t bytesAwaited(const Chunk& chunk) {
  int64_t bytes = 0;
  for (const Piece& piece : chunk.in) bytes += piece.bytes.size() * piece.rows;
  return bytes;
}

// A band of rows cannot start until all of the strips' input is in. So the first half of the bands
// is cut the other way, if that lets the work start sooner:
//
//   [0][1][2][3]
//   [0][1][2][3]
//   [    4     ]
//   [    5     ]  ...
std::vector<Chunk> startingWithStrips(const Layout& layout, const Cut& cut, int64_t gridWidth,
                                      int sms, const std::vector<Chunk>& bands) {
  const Strips& how = *cut.strips;
  const ArrayLayout& input = *std::ranges::find(layout.arrays, how.input, &ArrayLayout::name);
  if (input.cols * bytesOf(input.type) > kLongestRowBytes) return bands;
  const auto rest = bands.begin() + std::ssize(bands) / 2;
  const Chunk rows = chunkOf(layout, cut, gridWidth, {0, rest->items.begin});

  // A strip gives no SM more blocks than a band would.
  const int64_t mostBlocks = ceilDiv(bands.front().blocks.size(), sms) * sms;
  const int64_t width =
      std::max(mostBlocks / (rows.blocks.size() / gridWidth),
               ceilDiv(kNarrowestStripBytes, how.columnsPerBlock * bytesOf(input.type)));
  std::vector<Chunk> chunks;
  for (int64_t first = 0; first < gridWidth; first += width)
    chunks.push_back(stripOf(layout, how, rows, {first, std::min(first + width, gridWidth)}));
  if (bytesAwaited(bands.front()) - bytesAwaited(chunks.front()) < kSmallestChunkBytes)
    return bands;
  chunks.insert(chunks.end(), rest, bands.end());
  return chunks;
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
  for (int64_t first = 0; first < cut.items; first += size)
    chunks.push_back(
        chunkOf(layout, cut, blocksPerStep, {first, std::min(first + size, cut.items)}));
  return cut.strips ? startingWithStrips(layout, cut, blocksPerStep, sms, chunks) : chunks;
}

}  // namespace ws
