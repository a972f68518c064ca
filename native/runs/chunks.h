// Cuts a pass into chunks, so that one can be worked on while the next is copied in and the last is
// copied back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/layout.h"

namespace ws {

// An array of which each item has an equal share.
struct CutArray {
  std::string name;
  // An item also reads this many items after its own.
  int64_t halo = 0;
  // The items are its columns, and so do not lie end to end.
  bool byColumns = false;
};

// Which blocks do a chunk. In the last two ways, the launch finds its data through on.chunk().
enum class ChunkBlocks {
  // Those that do its items when the whole grid runs at once.
  Own,
  // As many as that, from block 0.
  First,
  // The whole grid.
  All,
};

// A second way to cut rows: some columns of the results need only those columns of one input.
struct Strips {
  std::string input;
  // Each column of the grid does this many.
  int64_t columnsPerBlock;
};

// Where a kernel's work can be cut. Its items are cells of a list, or rows or columns of a matrix.
struct Cut {
  int64_t items;
  // Chunks are whole steps. The grid has equally many blocks for each step, in the steps' order.
  int64_t itemsPerStep;
  // Any other input goes in before the first chunk, and any other result comes back after the last.
  std::vector<CutArray> arrays;
  ChunkBlocks blocks = ChunkBlocks::Own;
  // Only for ChunkBlocks::Own, with one row of the grid for each step.
  std::optional<Strips> strips = {};
};

// Some bytes of an array: `rows` stretches, each `pitch` after the one before.
struct Piece {
  size_t array;
  Range bytes;
  int64_t rows = 1;
  int64_t pitch = 0;
};

struct Chunk {
  Range items;
  Range blocks;
  // A strip has only those of the blocks that lie in these columns of the grid.
  std::optional<Range> gridColumns = {};
  // What it reads that no earlier chunk did, and what no later one writes.
  std::vector<Piece> in = {};
  std::vector<Piece> back = {};
};

// At least two chunks, or none if the work is too small to gain from them.
std::vector<Chunk> chunksOf(const Layout& layout, const Cut& cut, int64_t blocks, int sms);

}  // namespace ws
