// The innermost loops of the tables. Each treats many heaps or splits with one vector instruction,
// and works on plain arrays that an engine has laid out for it. Their sources are compiled once for
// any processor and, on x86-64, again with AVX2 and with AVX-512; `choose` picks one at run time.
//
// Those sources use no inline function from another header. The linker keeps one copy of such a
// function, and might keep the AVX2 one for everybody.
#pragma once

#include <cstddef>
#include <cstdint>

namespace grundy::kernels {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would bring inline functions.

/// The sieve settles a lane of heaps at a time. A move at least as long as a step or a block is
/// applied to that many heaps at once. A lane has the bits of one AVX2 vector, and a block's 8 KiB
/// of bits fit in the first-level cache.
inline constexpr std::uint64_t sieve_lane = 256;
inline constexpr std::uint64_t sieve_step = 4096;
inline constexpr std::uint64_t sieve_block = 65536;
/// A mask has a lane of zeros, and then two lanes with a bit for each short move.
inline constexpr std::size_t sieve_mask_bytes = 3 * sieve_lane / 8 + 32;

/// Moves of one remainder modulo 8, which need no shifting against each other. Each is given by
/// its amount over 8.
struct Amounts {
  const std::uint64_t* bytes;
  std::size_t count;
};

struct SieveMoves {
  Amounts short_moves[8];  // Up to a lane.
  Amounts middle_moves[8];
  Amounts long_moves[8];
  Amounts very_long_moves[8];
  std::uint64_t word_mask;          // The moves below 64.
  const std::uint8_t* short_masks;  // Eight masks, each shifted one bit further.
};

struct SieveBlock {
  std::uint8_t* members;  // A bit for each heap of this value: set before here, zero from here.
  std::uint64_t* open;    // A bit for each heap that has no value yet.
  std::uint16_t* values;
  std::size_t heaps;  // Whole steps, and a block at most.
  std::uint16_t value;
};

/// A table whose values have 1, 2 or 4 bytes.
struct Nimbers {
  std::uint8_t* values;
  unsigned width;
};

/// The most splits and values in one call of `sift`, whose scratch space is on the stack.
inline constexpr std::uint64_t sift_splits = 4096;
inline constexpr std::uint32_t sift_values = 1024;

/// Sparse-space work goes a tile of heaps at a time, and within it a step at a time. A tile is
/// either this long or a single step. At a byte for each heap, a step fills one AVX2 vector, and a
/// tile fills eight, which stay in registers.
inline constexpr std::size_t tile_heaps = 256;
inline constexpr std::size_t step_heaps = 32;
inline constexpr std::size_t most_planes = 128;

/// Common values, one-hot: a heap of index 8p + b has bit b of its byte in plane p.
struct Planes {
  std::uint8_t* at;  // Plane 0, at the tile's first heap.
  std::size_t stride;
  std::size_t count;
};

/// Options that xor one index with that of the heap so far back.
struct Offsets {
  const std::uint32_t* backs;
  std::uint32_t count;
  std::uint32_t index;
};

struct Groups {
  const Offsets* groups;
  std::size_t count;
};

struct NearOption {
  std::uint32_t back;  // Under a step.
  std::uint32_t index;
};

struct Settling {
  Planes planes;
  Groups middle;  // From a step back.
  const NearOption* near;
  std::size_t near_count;
  // A plane a row of `tile_heaps` bytes, up to a multiple of eight planes: the options so far.
  std::uint8_t* cover;
  // Each heap's index, from the tile's first. A rare heap has `no_index`, a power of two.
  std::uint16_t* indices;
  std::uint32_t no_index;
  const std::uint16_t* values[2];  // By index, for the tile's even places and its odd ones.
  Nimbers table;                   // From the tile's first heap.
  std::size_t heaps;
};

/// The witnesses to try for one plane of rare values. Every eight groups make a round.
struct Witnessing {
  Planes planes;
  const Groups* witnesses;  // By plane.
  std::size_t rare_planes;
  const std::uint16_t* indices;
  const std::uint16_t* rare_below[2];  // By index, as `Settling::values`.
  std::size_t heaps;
};

/// A column may be read and written this far past its count. A mask has -1 in each lane that is in
/// use, and 0 in every other up to a multiple of this.
inline constexpr std::size_t column_padding = 8;

/// A column, or if `values` is null, the same number in every lane.
template <class T>
struct Operand {
  const T* values;
  T uniform;
};

/// Division rounds down, and needs a positive divisor. The last three take one number.
enum class ColumnOp : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  modulo,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  less,
  less_equal,
  equal,
  not_equal,
  min,
  max,
  abs,
  popcount,
  bit_length,
};

struct Extremes {
  std::int64_t least;
  std::int64_t most;
};

template <class T>
struct ColumnKernels {
  /// At least one operand must be a column. A result that does not fit is some other number.
  void (*combine)(ColumnOp op, Operand<T> a, Operand<T> b, T* out, std::size_t count);
  /// Takes `a` in the lanes of the mask, and `b` in the others.
  void (*select)(const std::int32_t* mask, Operand<T> a, Operand<T> b, T* out, std::size_t count);
  Extremes (*extremes)(const T* values, const std::int32_t* mask, std::size_t count);
};

/// Moves that each leave `parts` parts of `length` numbers.
struct Indexing {
  const Operand<std::int32_t>* numbers;  // For each number of each part.
  std::size_t parts;
  std::size_t length;
  const std::int32_t* extents;
  const std::int32_t* strides;
  const std::int32_t* mask;
  Operand<std::int32_t> positions;  // The index that each move starts from.
  std::int32_t first_unknown;
  bool packed;                   // Whether to leave out the moves that do not exist.
  std::int32_t* const* indices;  // A column for each part.
  std::size_t count;
};

struct Indexed {
  bool outside;       // Some move leaves the box.
  bool late;          // Some move does not go to an earlier index.
  bool near;          // Some move goes to `first_unknown` or later.
  std::size_t count;  // How many were written, if packed.
};

struct Kernels {
  /// Gives the value to each open heap that has no move to a member, and returns how many.
  std::size_t (*sieve)(const SieveMoves& moves, const SieveBlock& block);
  /// Sets a bit for each of `count` values, a multiple of 64, of 1 or 2 bytes that equals `value`.
  void (*mark_equal)(const std::uint8_t* values, unsigned width, std::size_t count,
                     std::uint64_t value, std::uint8_t* bits);

  /// Sets `seen` at the value of each split of `total` whose one heap is `first` to `last`.
  void (*mark_splits)(Nimbers table, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                      std::uint8_t* seen);
  /// The same for at most `sift_splits` splits, but it need only mark the values `low` to `high` -
  /// 1, at most `sift_values` of them from a multiple of 8. It reads `seen` up to 32 bytes past
  /// those.
  void (*sift)(Nimbers table, std::uint64_t total, std::uint64_t first, std::uint64_t last,
               std::uint32_t low, std::uint32_t high, std::uint8_t* seen);
  void (*mark_listed)(Nimbers table, std::uint64_t total, const std::uint64_t* heaps,
                      std::size_t count, std::uint8_t* seen);
  /// One heap, from `first` to `last`, of a split that has this value; 0 if there is none.
  std::uint64_t (*find_split)(Nimbers table, std::uint64_t total, std::uint64_t first,
                              std::uint64_t last, std::uint32_t value);

  /// Adds to a tile's cover the options that lie at least `heaps` back.
  void (*gather)(Planes planes, Groups options, std::size_t heaps, std::uint8_t* cover);
  /// Gives each heap of a tile the least common value that it cannot reach. Returns how many were
  /// settled, which is fewer than asked when one needs another plane.
  std::size_t (*settle)(const Settling& tile);
  /// Seeks a split for each rare value below each heap's own. Those not found go to `open`, as the
  /// heap's place times 65536 plus the value's index. Returns how many.
  std::size_t (*witness)(const Witnessing& tile, std::uint32_t* open);

  const ColumnKernels<std::int32_t>* narrow_columns;
  const ColumnKernels<std::int64_t>* wide_columns;
  /// Writes the mask of the lanes whose truth is `wanted`, and returns whether there is one.
  bool (*thin)(const std::int32_t* mask, const std::int32_t* truths, bool wanted, std::int32_t* out,
               std::size_t count);
  /// Writes each part's index in a box, counted from 1. A move with a negative number gets -1 for
  /// its first part, and 0 for the others.
  Indexed (*index_moves)(const Indexing& moves);
  /// Adds to each lane's set the value, below 32, at its index. An index of -1 adds nothing.
  void (*gather_bits)(const std::uint8_t* table, const std::int32_t* indices, std::uint32_t* sets,
                      std::size_t count);
  /// The set of `rising[i]`, or of `rising[i] ^ falling[-i]` unless that is null. All are below 32.
  std::uint32_t (*run_bits)(const std::uint8_t* rising, const std::uint8_t* falling,
                            std::size_t count);
};

// NOLINTEND(modernize-avoid-c-arrays)

const Kernels& choose(bool vector_code);

}  // namespace grundy::kernels
