// Arithmetic on columns of numbers, and from a move's numbers to its places in a dense table.
#include "engines/tables/kernels/target.hpp"

namespace grundy::kernels::GRUNDY_TARGET {
namespace {

template <class T>
struct Lanes;
template <>
struct Lanes<std::int32_t> {
  using Natural = std::uint32_t;
  using Signed = std::int32_t __attribute__((vector_size(vector_bytes)));
  using Unsigned = std::uint32_t __attribute__((vector_size(vector_bytes)));
};
template <>
struct Lanes<std::int64_t> {
  using Natural = std::uint64_t;
  using Signed = std::int64_t __attribute__((vector_size(vector_bytes)));
  using Unsigned = Words;
};

using Ints = Lanes<std::int32_t>::Signed;
using Naturals = Lanes<std::int32_t>::Unsigned;
constexpr std::size_t int_lanes = vector_bytes / sizeof(std::int32_t);

Naturals widened(const std::uint8_t* bytes) {
#ifdef __AVX2__
  return reinterpret_cast<Naturals>(
      _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(load<long long>(bytes))));
#else
  return Naturals{bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

bool any_lane(Ints mask) { return top_bits(reinterpret_cast<Bytes>(mask)) != 0; }

template <class T>
typename Lanes<T>::Signed lanes_at(const Operand<T>& operand, std::size_t at) {
  using Signed = typename Lanes<T>::Signed;
  return operand.values != nullptr ? load<Signed>(operand.values + at) : Signed{} + operand.uniform;
}

// The sign is set aside, since ~x // y is ~(x // y).
template <bool remainder, class T>
void divide_columns(Operand<T> a, Operand<T> b, T* __restrict out, std::size_t count) {
  using Natural = typename Lanes<T>::Natural;
  const auto finish = [](T x, Natural y, auto quotient_of) {
    const auto sign = static_cast<Natural>(x >> ((8 * sizeof(T)) - 1));
    const Natural quotient = quotient_of(static_cast<Natural>(x) ^ sign) ^ sign;
    return static_cast<T>(remainder ? static_cast<Natural>(x) - (quotient * y) : quotient);
  };
  if constexpr (sizeof(T) == 4) {
    if (b.values == nullptr && b.uniform > 1) {
      // Below 2^31, a product with the rounded-up reciprocal is exact (Granlund and Montgomery).
      const auto y = static_cast<Natural>(b.uniform);
      const int shift = 63 - __builtin_clz(y - 1);
      const auto reciprocal = static_cast<Natural>(((std::uint64_t{1} << shift) + y - 1) / y);
      for (std::size_t i = 0; i < count; ++i) {
        out[i] = finish(a.values[i], y, [=](Natural x) {
          return static_cast<Natural>((std::uint64_t{x} * reciprocal) >> shift);
        });
      }
      return;
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    const T divisor = b.values != nullptr ? b.values[i] : b.uniform;
    const auto y = static_cast<Natural>(divisor > 0 ? divisor : 1);
    out[i] =
        finish(a.values != nullptr ? a.values[i] : a.uniform, y, [y](Natural x) { return x / y; });
  }
}

// Sums wrap and shifts are clamped, so that a lane that is not in use can do no harm.
template <class T>
void combine(ColumnOp op, Operand<T> a, Operand<T> b, T* out, std::size_t count) {
  using Signed = typename Lanes<T>::Signed;
  using Unsigned = typename Lanes<T>::Unsigned;
  using Natural = typename Lanes<T>::Natural;
  constexpr std::size_t lanes = vector_bytes / sizeof(T);
  constexpr Natural top = (8 * sizeof(T)) - 1;
  const auto each = [=](auto operation) {
    const Signed x = Signed{} + a.uniform;
    const Signed y = Signed{} + b.uniform;
    if (b.values == nullptr) {
      for (std::size_t i = 0; i < count; i += lanes)
        store(out + i, operation(load<Signed>(a.values + i), y));
    } else if (a.values == nullptr) {
      for (std::size_t i = 0; i < count; i += lanes)
        store(out + i, operation(x, load<Signed>(b.values + i)));
    } else {
      for (std::size_t i = 0; i < count; i += lanes)
        store(out + i, operation(load<Signed>(a.values + i), load<Signed>(b.values + i)));
    }
  };
  const auto wrap = [](Signed x) { return reinterpret_cast<Unsigned>(x); };
  const auto places = [=](Signed y) { return wrap(y) < top ? wrap(y) : Unsigned{} + top; };
  const auto each_size = [=](auto operation) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto x = static_cast<Natural>(a.values[i]);
      out[i] = static_cast<T>(operation(a.values[i] < 0 ? Natural{0} - x : x));
    }
  };
  const Natural fixed =
      static_cast<Natural>(b.uniform) < top ? static_cast<Natural>(b.uniform) : top;
  switch (op) {
    case ColumnOp::add:
      return each([=](Signed x, Signed y) { return wrap(x) + wrap(y); });
    case ColumnOp::subtract:
      return each([=](Signed x, Signed y) { return wrap(x) - wrap(y); });
    case ColumnOp::multiply:
      return each([=](Signed x, Signed y) { return wrap(x) * wrap(y); });
    case ColumnOp::divide:
      return divide_columns<false>(a, b, out, count);
    case ColumnOp::modulo:
      return divide_columns<true>(a, b, out, count);
    case ColumnOp::shift_left:
      return each([=](Signed x, Signed y) { return wrap(x) << places(y); });
    case ColumnOp::shift_right:
      if (b.values == nullptr)
        return each([=](Signed x, Signed) { return x >> static_cast<T>(fixed); });
      return each([=](Signed x, Signed y) { return x >> reinterpret_cast<Signed>(places(y)); });
    case ColumnOp::bit_and:
      return each([](Signed x, Signed y) { return x & y; });
    case ColumnOp::bit_or:
      return each([](Signed x, Signed y) { return x | y; });
    case ColumnOp::bit_xor:
      return each([](Signed x, Signed y) { return x ^ y; });
    case ColumnOp::less:
      return each([](Signed x, Signed y) { return (x < y) & 1; });
    case ColumnOp::less_equal:
      return each([](Signed x, Signed y) { return (x <= y) & 1; });
    case ColumnOp::equal:
      return each([](Signed x, Signed y) { return (x == y) & 1; });
    case ColumnOp::not_equal:
      return each([](Signed x, Signed y) { return (x != y) & 1; });
    case ColumnOp::min:
      return each([](Signed x, Signed y) { return x < y ? x : y; });
    case ColumnOp::max:
      return each([](Signed x, Signed y) { return x < y ? y : x; });
    case ColumnOp::abs:
      return each_size([](Natural x) { return x; });
    case ColumnOp::popcount:
      return each_size([](Natural x) { return __builtin_popcountll(x); });
    case ColumnOp::bit_length:
      return each_size([](Natural x) { return x == 0 ? 0 : 64 - __builtin_clzll(x); });
  }
}

template <class T>
void select(const std::int32_t* mask, Operand<T> a, Operand<T> b, T* out, std::size_t count) {
  using Signed = typename Lanes<T>::Signed;
  constexpr std::size_t lanes = vector_bytes / sizeof(T);
  for (std::size_t i = 0; i < count; i += lanes) {
    Signed chosen;
    for (std::size_t j = 0; j < lanes; ++j) chosen[j] = mask[i + j];
    store(out + i, (lanes_at(a, i) & chosen) | (lanes_at(b, i) & ~chosen));
  }
}

template <class T>
Extremes extremes(const T* values, const std::int32_t* mask, std::size_t count) {
  constexpr auto largest = static_cast<T>(~typename Lanes<T>::Natural{0} >> 1);
  T least = largest;
  T most = ~largest;
  for (std::size_t i = 0; i < count; ++i) {
    const T used = mask[i];
    const T low = (values[i] & used) | (largest & ~used);
    const T high = (values[i] & used) | (~largest & ~used);
    least = low < least ? low : least;
    most = high > most ? high : most;
  }
  return {.least = least, .most = most};
}

#ifdef __AVX2__
// For each set of lanes, their numbers in order, a byte each.
struct Packings {
  std::uint64_t of[256] = {};  // NOLINT(modernize-avoid-c-arrays)
  constexpr Packings() {
    for (unsigned set = 0; set < 256; ++set) {
      for (unsigned lane = 8; lane-- > 0;) {
        if ((set >> lane & 1) != 0) of[set] = of[set] << 8 | lane;
      }
    }
  }
};
constexpr Packings packings;
#endif

// Stores the lanes that are not missing, and returns how many they are.
std::size_t pack(std::int32_t* to, Ints values, Ints missing) {
#ifdef __AVX2__
  const auto kept =
      static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(missing))) ^ 255;
  const __m256i order =
      _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(packings.of[kept])));
  store(to, _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(values), order));
  return static_cast<std::size_t>(__builtin_popcount(kept));
#else
  std::size_t kept = 0;
  for (std::size_t i = 0; i < int_lanes; ++i) {
    to[kept] = values[i];
    kept += static_cast<std::size_t>(1 + missing[i]);
  }
  return kept;
#endif
}

// A size of 0 is read from `m`. The usual ones are known to the compiler, which keeps them in
// registers.
template <std::size_t known_parts, std::size_t known_length>
Indexed index_moves_of(const Indexing m) {
  const std::size_t parts = known_parts != 0 ? known_parts : m.parts;
  const std::size_t length = known_length != 0 ? known_length : m.length;
  Ints outside{};
  Ints late{};
  Ints near{};
  std::size_t written = 0;
  for (std::size_t at = 0; at < m.count; at += int_lanes) {
    Ints missing = ~load<Ints>(m.mask + at);
    for (std::size_t c = 0; c < parts * length; ++c) missing |= lanes_at(m.numbers[c], at);
    missing >>= 31;
    std::size_t kept = int_lanes;
    for (std::size_t p = 0; p < parts; ++p) {
      Naturals sum = Naturals{} + 1;
      for (std::size_t d = 0; d < length; ++d) {
        const Ints number = lanes_at(m.numbers[(p * length) + d], at);
        outside |= (number >= m.extents[d]) & ~missing;
        sum += reinterpret_cast<Naturals>(number) *
               (known_length == 1 ? 1 : static_cast<std::uint32_t>(m.strides[d]));
      }
      const Ints index = reinterpret_cast<Ints>(sum) & ~missing;
      late |= (index >= lanes_at(m.positions, at)) & ~missing;
      near |= index >= m.first_unknown;
      if (m.packed) {
        kept = pack(m.indices[p] + written, index, missing);
      } else {
        store(m.indices[p] + at, p == 0 ? index | missing : index);
      }
    }
    written += kept;
  }
  return {.outside = any_lane(outside),
          .late = any_lane(late),
          .near = any_lane(near),
          .count = written};
}

}  // namespace

const ColumnKernels<std::int32_t> narrow_columns{.combine = combine<std::int32_t>,
                                                 .select = select<std::int32_t>,
                                                 .extremes = extremes<std::int32_t>};
const ColumnKernels<std::int64_t> wide_columns{.combine = combine<std::int64_t>,
                                               .select = select<std::int64_t>,
                                               .extremes = extremes<std::int64_t>};

bool thin(const std::int32_t* mask, const std::int32_t* truths, bool wanted, std::int32_t* out,
          std::size_t count) {
  const Ints flip = Ints{} - static_cast<std::int32_t>(wanted);
  Ints any{};
  for (std::size_t i = 0; i < count; i += int_lanes) {
    const Ints kept = load<Ints>(mask + i) & ((load<Ints>(truths + i) == 0) ^ flip);
    store(out + i, kept);
    any |= kept;
  }
  return any_lane(any);
}

Indexed index_moves(const Indexing& moves) {
  if (moves.parts == 1 && moves.length == 1) return index_moves_of<1, 1>(moves);
  if (moves.parts == 1 && moves.length == 2) return index_moves_of<1, 2>(moves);
  if (moves.parts == 2 && moves.length == 1) return index_moves_of<2, 1>(moves);
  return index_moves_of<0, 0>(moves);
}

// Neighbouring positions often have neighbouring options, which one load can fetch.
void gather_bits(const std::uint8_t* table, const std::int32_t* indices, std::uint32_t* sets,
                 std::size_t count) {
  Ints counting{};
  for (std::size_t i = 0; i < int_lanes; ++i) counting[i] = static_cast<std::int32_t>(i);
  for (std::size_t at = 0; at < count; at += int_lanes) {
    const auto index = load<Ints>(indices + at);
    const Ints exists = index >= 0;
    if (!any_lane(exists)) continue;
    Naturals values;
    if (indices[at] >= 0 && !any_lane(index - counting != indices[at])) {
      values = widened(table + indices[at]);
    } else {
      for (std::size_t i = 0; i < int_lanes; ++i) values[i] = table[indices[at + i]];
    }
    store(sets + at, load<Naturals>(sets + at) | (reinterpret_cast<Naturals>(exists) & 1)
                                                     << (values & 31));
  }
}

std::uint32_t run_bits(const std::uint8_t* rising, const std::uint8_t* falling, std::size_t count) {
  Naturals sets{};
  std::size_t i = 0;
  for (; i + int_lanes <= count; i += int_lanes) {
    Naturals values = widened(rising + i);
    if (falling != nullptr) {
      const Naturals others = widened(falling - i - (int_lanes - 1));
#ifdef __AVX2__
      values ^= GRUNDY_SHUFFLE(others, others, 7, 6, 5, 4, 3, 2, 1, 0);
#else
      values ^= GRUNDY_SHUFFLE(others, others, 3, 2, 1, 0);
#endif
    }
    sets |= (Naturals{} + 1) << values;
  }
  std::uint32_t set = 0;
  for (std::size_t j = 0; j < int_lanes; ++j) set |= sets[j];
  for (; i < count; ++i) set |= 1U << (rising[i] ^ (falling != nullptr ? *(falling - i) : 0));
  return set;
}

}  // namespace grundy::kernels::GRUNDY_TARGET
