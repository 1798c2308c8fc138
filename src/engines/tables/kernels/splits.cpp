// The splits of one heap: the table read forwards, xor the table read backwards.
#include "engines/tables/kernels/target.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would bring inline functions.
namespace grundy::kernels::GRUNDY_TARGET {
namespace {

template <class T>
struct Lanes {
  // NOLINTNEXTLINE(modernize-use-using): GCC would drop the attribute.
  typedef T Vector __attribute__((vector_size(vector_bytes)));
  static constexpr std::size_t count = vector_bytes / sizeof(T);

  // The values before `end`, last first.
  static Vector backwards(const T* end) {
#ifdef __AVX2__
    const auto* const halves = reinterpret_cast<const __m128i*>(end - count);
    Bytes order{};
    for (std::size_t i = 0; i < vector_bytes; ++i)
      order[i] = static_cast<std::uint8_t>((i % 16) ^ (16 - sizeof(T)));
    return reinterpret_cast<Vector>(_mm256_shuffle_epi8(_mm256_loadu2_m128i(halves, halves + 1),
                                                        reinterpret_cast<__m256i>(order)));
#else
    using Shorts = std::uint16_t __attribute__((vector_size(vector_bytes)));
    using Ints = std::uint32_t __attribute__((vector_size(vector_bytes)));
    Ints ints = load<Ints>(end - count);
    ints = GRUNDY_SHUFFLE(ints, ints, 3, 2, 1, 0);
    if constexpr (sizeof(T) < 4) ints = (ints << 16) | (ints >> 16);
    auto shorts = reinterpret_cast<Shorts>(ints);
    if constexpr (sizeof(T) < 2) shorts = (shorts << 8) | (shorts >> 8);
    return reinterpret_cast<Vector>(shorts);
#endif
  }

  static Vector splits(const T* values, std::uint64_t total, std::uint64_t first) {
    return load<Vector>(values + first) ^ backwards(values + total - first + 1);
  }
};

// Where the processor guards against speculation, as on many virtual machines, a load waits until
// every earlier store's address is known. So values are loaded many at a time before any is marked.
template <class T>
void mark_all(const T* found, std::size_t count, std::uint8_t* seen) {
  constexpr std::size_t per_word = 8 / sizeof(T);
  constexpr std::size_t words = 6;
  std::size_t i = 0;
  for (; i + (words * per_word) <= count; i += words * per_word) {
    std::uint64_t held[words];
#pragma GCC unroll 8
    for (std::size_t w = 0; w < words; ++w)
      held[w] = load<std::uint64_t>(found + i + (w * per_word));
#pragma GCC unroll 64
    for (std::size_t j = 0; j < words * per_word; ++j)
      seen[static_cast<T>(held[j / per_word] >> (8 * sizeof(T) * (j % per_word)))] = 1;
  }
  for (; i < count; ++i) seen[found[i]] = 1;
}

// A multiple of what `mark_all` takes at once, and of any vector.
constexpr std::size_t mark_run = 384;

template <class T>
void mark(const T* values, std::uint64_t total, std::uint64_t first, std::uint64_t last,
          std::uint8_t* seen) {
  constexpr std::size_t lanes = Lanes<T>::count;
  for (; first <= last; first += mark_run) {
    T found[mark_run];
    const std::size_t count = last - first < mark_run ? last - first + 1 : mark_run;
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes)
      store(found + i, Lanes<T>::splits(values, total, first + i));
    for (; i < count; ++i) found[i] = values[first + i] ^ values[total - first - i];
    mark_all(found, count, seen);
  }
}

template <class T>
void mark_heaps(const T* values, std::uint64_t total, const std::uint64_t* heaps, std::size_t count,
                std::uint8_t* seen) {
  for (std::size_t first = 0; first < count; first += mark_run) {
    T found[mark_run];
    const std::size_t size = count - first < mark_run ? count - first : mark_run;
    for (std::size_t i = 0; i < size; ++i)
      found[i] = values[heaps[first + i]] ^ values[total - heaps[first + i]];
    mark_all(found, size, seen);
  }
}

template <class T>
std::uint64_t find(const T* values, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                   T value) {
  constexpr std::size_t lanes = Lanes<T>::count;
  const auto equal = [&](std::uint64_t at) {
    return reinterpret_cast<Bytes>(Lanes<T>::splits(values, total, at) == value);
  };
  for (; first + (4 * lanes) <= last + 1; first += 4 * lanes) {
    if (top_bits(equal(first) | equal(first + lanes) | equal(first + (2 * lanes)) |
                 equal(first + (3 * lanes))) != 0)
      break;
  }
  for (; first + lanes <= last + 1; first += lanes) {
    if (const std::uint32_t hits = top_bits(equal(first)))
      return first + (static_cast<unsigned>(__builtin_ctz(hits)) / sizeof(T));
  }
  for (; first <= last; ++first) {
    if ((values[first] ^ values[total - first]) == value) return first;
  }
  return 0;
}

#ifdef GRUNDY_HAS_LOOK_UP
// A bit for each value from `low` on that is still wanted, in slices of 128.
template <std::size_t slices>
struct Wanted {
  std::uint8_t bits[16 * slices] = {};

  Wanted(std::uint32_t low, std::uint32_t high, const std::uint8_t* seen) {
    for (std::size_t i = 0; i < 128 * slices && low + i < high; i += vector_bytes) {
      std::uint32_t unseen = top_bits(reinterpret_cast<Bytes>(load<Bytes>(seen + low + i) == 0));
      if (high - low - i < vector_bytes) unseen &= (1U << (high - low - i)) - 1;
      __builtin_memcpy(bits + (i / 8), &unseen, vector_bytes / 8);
    }
  }
};

// A sifter tests 32 splits at once against the values wanted. `hits` gives a bit for each split
// from `first` on, and notes their values in `notes`, from which `value_at` reads one back, less
// `low`.
#ifdef GRUNDY_HAS_WORD_LOOK_UP
// One look-up of 16-bit words covers all the values.
template <class T, std::size_t /*slices*/>
class Sifter {
 public:
  Sifter(std::uint32_t low, std::uint32_t high, const std::uint8_t* seen)
      : low_(_mm512_set1_epi16(static_cast<short>(low))), wanted_(low, high, seen) {}

  std::uint32_t hits(const T* values, std::uint64_t total, std::uint64_t first, std::uint8_t* notes,
                     std::size_t at) const {
    const __m512i value = _mm512_sub_epi16(splits(values, total, first), low_);
    store(notes + (2 * at), value);
    const __m512i word = _mm512_permutex2var_epi16(
        load<__m512i>(wanted_.bits), _mm512_srli_epi16(value, 4), load<__m512i>(wanted_.bits + 64));
    const __m512i bit =
        _mm512_sllv_epi16(_mm512_set1_epi16(1), _mm512_and_si512(value, _mm512_set1_epi16(15)));
    return _mm512_test_epi16_mask(word, bit) &
           ~_mm512_test_epi16_mask(value, _mm512_set1_epi16(-static_cast<short>(sift_values)));
  }

  static std::uint16_t value_at(const std::uint8_t* notes, std::size_t at) {
    return load<std::uint16_t>(notes + (2 * at));
  }

 private:
  static __m512i splits(const T* values, std::uint64_t total, std::uint64_t first) {
    using Shorts = std::uint16_t __attribute__((vector_size(64)));
    if constexpr (sizeof(T) == 1) {
      return reinterpret_cast<__m512i>(
          __builtin_convertvector(Lanes<T>::splits(values, total, first), Shorts));
    } else {
      Shorts order{};
      for (std::uint16_t i = 0; i < 32; ++i) order[i] = 31 - i;
      return _mm512_xor_si512(load<__m512i>(values + first),
                              _mm512_permutexvar_epi16(reinterpret_cast<__m512i>(order),
                                                       load<__m512i>(values + total - first - 31)));
    }
  }

  __m512i low_;
  Wanted<sift_values / 128> wanted_;
};
#else
// A look-up of bytes covers one slice.
template <class T, std::size_t slices>
class Sifter {
 public:
  Sifter(std::uint32_t low, std::uint32_t high, const std::uint8_t* seen)
      : low_(static_cast<T>(low)) {
    const Wanted<slices> wanted(low, high, seen);
    for (std::size_t s = 0; s < slices; ++s) slices_[s] = small_table(wanted.bits + (16 * s));
    // On x86 only a negative index gives 0, so a byte passes through every slice up to its own.
    // Each slice is stored xor the one before, and all but its own cancel.
    for (std::size_t s = slices; on_x86 && --s > 0;) slices_[s] ^= slices_[s - 1];
  }

  std::uint32_t hits(const T* values, std::uint64_t total, std::uint64_t first, std::uint8_t* notes,
                     std::size_t at) const {
    std::uint32_t all = 0;
    for (std::size_t i = 0; i < 32; i += vector_bytes) {
      using Vector = typename Lanes<T>::Vector;
      const Vector a = Lanes<T>::splits(values, total, first + i) - low_;
      auto byte = reinterpret_cast<Bytes>(a >> 3);
      auto bit = reinterpret_cast<Bytes>(a & 7);
      if constexpr (sizeof(T) == 2) {
        const Vector b = Lanes<T>::splits(values, total, first + i + Lanes<T>::count) - low_;
        byte = narrowed(byte, reinterpret_cast<Bytes>(b >> 3));
        bit = narrowed(bit, reinterpret_cast<Bytes>(b & 7));
      }
      store(notes + at + i, byte);
      store(notes + sift_splits + at + i, bit);
      const auto within = reinterpret_cast<Bytes>(byte < static_cast<std::uint8_t>(16 * slices));
      Bytes found{};
#pragma GCC unroll 8
      for (std::size_t s = 0; s < slices; ++s, byte -= 16) found ^= look_up(slices_[s], byte);
      const Bytes mask = look_up(reinterpret_cast<Bytes>(Words{} + 0x8040201008040201), bit);
      const auto hit = reinterpret_cast<Bytes>((found & mask) == mask);
      all |= top_bits(on_x86 ? hit & within : hit) << i;
    }
    return all;
  }

  static std::uint16_t value_at(const std::uint8_t* notes, std::size_t at) {
    return static_cast<std::uint16_t>((8 * notes[at]) + notes[sift_splits + at]);
  }

 private:
  static constexpr bool on_x86 = vector_bytes == 32;

  // Two vectors of 16-bit numbers as one of bytes, in some fixed order. Any above 255 becomes 255.
  static Bytes narrowed(Bytes a, Bytes b) {
#if defined(__AVX2__)
    return reinterpret_cast<Bytes>(
        _mm256_packus_epi16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
#elif defined(__aarch64__)
    return reinterpret_cast<Bytes>(vqmovn_high_u16(vqmovn_u16(reinterpret_cast<uint16x8_t>(a)),
                                                   reinterpret_cast<uint16x8_t>(b)));
#else
    return reinterpret_cast<Bytes>(
        wasm_u8x16_narrow_i16x8(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(b)));
#endif
  }

  T low_;
  Bytes slices_[slices];
};
#endif

// A bit for each of the next four pairs of blocks that has a hit.
std::uint64_t busy_pairs(const std::uint32_t* hits) {
#ifdef __AVX2__
  const __m256i zero = _mm256_cmpeq_epi64(load<__m256i>(hits), _mm256_setzero_si256());
  return static_cast<std::uint64_t>(_mm256_movemask_pd(_mm256_castsi256_pd(zero)) ^ 15);
#else
  std::uint64_t busy = 0;
  for (std::size_t i = 0; i < 4; ++i)
    busy |= std::uint64_t{load<std::uint64_t>(hits + (2 * i)) != 0} << i;
  return busy;
#endif
}

template <std::size_t slices, class T>
void sift_slices(const T* values, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                 std::uint32_t low, std::uint32_t high, std::uint8_t* seen) {
  const Sifter<T, slices> sifter(low, high, seen);
  // Hits are few and cannot be predicted, so they are first recorded and then sought out.
  constexpr std::size_t blocks = sift_splits / 32;
  static_assert(blocks == 128, "a word of bits covers them in pairs");
  alignas(64) std::uint8_t notes[2 * sift_splits];
  alignas(32) std::uint32_t hits[blocks + 8];
  const std::size_t count = last < first ? 0 : (last + 1 - first) / 32;
  for (std::size_t i = 0; i < count; ++i)
    hits[i] = sifter.hits(values, total, first + (32 * i), notes, 32 * i);

  __builtin_memset(hits + count, 0, 8 * sizeof hits[0]);
  std::uint16_t found[sift_splits];
  std::size_t found_count = 0;
  // Each pass takes one hit from every pair of blocks that has any left.
  while (true) {
    std::uint64_t busy = 0;
    for (std::size_t i = 0; i < count; i += 8) busy |= busy_pairs(hits + i) << (i / 2);
    if (busy == 0) break;
    for (; busy != 0; busy &= busy - 1) {
      const auto pair = static_cast<std::size_t>(__builtin_ctzll(busy));
      const auto bits = load<std::uint64_t>(hits + (2 * pair));
      found[found_count++] = Sifter<T, slices>::value_at(
          notes, (64 * pair) + static_cast<std::size_t>(__builtin_ctzll(bits)));
      store(hits + (2 * pair), bits & (bits - 1));
    }
  }
  mark_all(found, found_count, seen + low);
  mark(values, total, first + (32 * count), last, seen);
}

template <std::size_t slices = 1, class T>
void sift_values_of(const T* values, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                    std::uint32_t low, std::uint32_t high, std::uint8_t* seen) {
  if constexpr (sizeof(T) > 2) {
    mark(values, total, first, last, seen);
  } else if constexpr (128 * slices >= (sizeof(T) == 1 ? 256 : sift_values)) {
    sift_slices<slices>(values, total, first, last, low, high, seen);
  } else if (high - low <= 128 * slices) {
    sift_slices<slices>(values, total, first, last, low, high, seen);
  } else {
    sift_values_of<slices + 1>(values, total, first, last, low, high, seen);
  }
}
#else
// With no byte shuffle to look a set up by, marking every split is the quickest way.
template <class T>
void sift_values_of(const T* values, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                    std::uint32_t /*low*/, std::uint32_t /*high*/, std::uint8_t* seen) {
  mark(values, total, first, last, seen);
}
#endif

template <class Function>
auto with_values(Nimbers table, Function function) {
  if (table.width == 1) return function(static_cast<const std::uint8_t*>(table.values));
  if (table.width == 2) return function(reinterpret_cast<const std::uint16_t*>(table.values));
  return function(reinterpret_cast<const std::uint32_t*>(table.values));
}

}  // namespace

void mark_splits(Nimbers table, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                 std::uint8_t* seen) {
  with_values(table, [=](const auto* values) { mark(values, total, first, last, seen); });
}

void sift(Nimbers table, std::uint64_t total, std::uint64_t first, std::uint64_t last,
          std::uint32_t low, std::uint32_t high, std::uint8_t* seen) {
  with_values(table, [=](const auto* values) {
    sift_values_of(values, total, first, last, low, high, seen);
  });
}

void mark_listed(Nimbers table, std::uint64_t total, const std::uint64_t* heaps, std::size_t count,
                 std::uint8_t* seen) {
  with_values(table, [=](const auto* values) { mark_heaps(values, total, heaps, count, seen); });
}

std::uint64_t find_split(Nimbers table, std::uint64_t total, std::uint64_t first,
                         std::uint64_t last, std::uint32_t value) {
  return with_values(table, [=]<class T>(const T* values) -> std::uint64_t {
    return static_cast<T>(value) == value ? find(values, total, first, last, static_cast<T>(value))
                                          : 0;
  });
}

}  // namespace grundy::kernels::GRUNDY_TARGET
// NOLINTEND(modernize-avoid-c-arrays)
