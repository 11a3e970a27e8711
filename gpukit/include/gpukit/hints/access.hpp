// A hint gives no atomicity and no ordering. On the host every hint but volatile_ is a plain access. On the device
// every hint but normal and volatile_ needs an address in global memory.
#pragma once

#include <gpukit/config.hpp>

namespace gpukit {

enum class Load {
  normal,
  all_levels,  ///< ld.ca
  l2_only,     ///< ld.cg
  streaming,   ///< ld.cs: read once, evict first
  refetch,     ///< ld.cv: cached copies of system memory are stale
  read_only,   ///< ld.nc: nothing writes the data while the kernel runs
  volatile_,   ///< ld.volatile
};

enum class Store {
  normal,
  write_back,     ///< st.wb
  l2_only,        ///< st.cg
  streaming,      ///< st.cs: evict first
  write_through,  ///< st.wt
  volatile_,      ///< st.volatile
};

namespace detail {

struct alignas(16) Bits128 {
  unsigned long long low, high;
};

template <Size Bytes>
struct Unsigned : Identity<Bits128> {};
template <>
struct Unsigned<1> : Identity<unsigned char> {};
template <>
struct Unsigned<2> : Identity<unsigned short> {};
template <>
struct Unsigned<4> : Identity<unsigned> {};
template <>
struct Unsigned<8> : Identity<unsigned long long> {};

/// A T as the widest words, of at most MaxBytes, that its alignment allows.
template <class T, Size MaxBytes>
struct Words {
  static_assert(__is_trivially_copyable(T), "hinted access needs a trivially copyable type");
  static constexpr Size bytes = alignof(T) < MaxBytes ? alignof(T) : MaxBytes;
  static constexpr Size count = sizeof(T) / bytes;
  using Word = typename Unsigned<bytes>::Type;
  Word word[count];
};

#ifdef __CUDA_ARCH__

constexpr Size widest_word = 16;

// The opcode of inline PTX must be a string literal, hence macros. PTX has no 8-bit registers.
#define GPUKIT_LOAD_WORD(OPCODE, ADDRESS)                                                                       \
  if constexpr (sizeof(Word) == 1) {                                                                            \
    unsigned wide;                                                                                              \
    asm volatile(OPCODE ".u8 %0, [%1];" : "=r"(wide) : "l"(ADDRESS) : "memory");                                \
    word = static_cast<Word>(wide);                                                                             \
  } else if constexpr (sizeof(Word) == 2) {                                                                     \
    asm volatile(OPCODE ".u16 %0, [%1];" : "=h"(word) : "l"(ADDRESS) : "memory");                               \
  } else if constexpr (sizeof(Word) == 4) {                                                                     \
    asm volatile(OPCODE ".u32 %0, [%1];" : "=r"(word) : "l"(ADDRESS) : "memory");                               \
  } else if constexpr (sizeof(Word) == 8) {                                                                     \
    asm volatile(OPCODE ".u64 %0, [%1];" : "=l"(word) : "l"(ADDRESS) : "memory");                               \
  } else {                                                                                                      \
    asm volatile(OPCODE ".v2.u64 {%0, %1}, [%2];" : "=l"(word.low), "=l"(word.high) : "l"(ADDRESS) : "memory"); \
  }

#define GPUKIT_STORE_WORD(OPCODE, ADDRESS)                                                                     \
  if constexpr (sizeof(Word) == 1) {                                                                           \
    asm volatile(OPCODE ".u8 [%0], %1;" : : "l"(ADDRESS), "r"(static_cast<unsigned>(word)) : "memory");        \
  } else if constexpr (sizeof(Word) == 2) {                                                                    \
    asm volatile(OPCODE ".u16 [%0], %1;" : : "l"(ADDRESS), "h"(word) : "memory");                              \
  } else if constexpr (sizeof(Word) == 4) {                                                                    \
    asm volatile(OPCODE ".u32 [%0], %1;" : : "l"(ADDRESS), "r"(word) : "memory");                              \
  } else if constexpr (sizeof(Word) == 8) {                                                                    \
    asm volatile(OPCODE ".u64 [%0], %1;" : : "l"(ADDRESS), "l"(word) : "memory");                              \
  } else {                                                                                                     \
    asm volatile(OPCODE ".v2.u64 [%0], {%1, %2};" : : "l"(ADDRESS), "l"(word.low), "l"(word.high) : "memory"); \
  }

template <Load Hint, class Word>
GPUKIT_DEVICE Word load_word(const Word* address) {
  Word word;
  if constexpr (Hint == Load::volatile_) {
    GPUKIT_LOAD_WORD("ld.volatile", address)
  } else {
    const Size global = __cvta_generic_to_global(address);
    if constexpr (Hint == Load::all_levels) {
      GPUKIT_LOAD_WORD("ld.global.ca", global)
    } else if constexpr (Hint == Load::l2_only) {
      GPUKIT_LOAD_WORD("ld.global.cg", global)
    } else if constexpr (Hint == Load::streaming) {
      GPUKIT_LOAD_WORD("ld.global.cs", global)
    } else if constexpr (Hint == Load::refetch) {
      GPUKIT_LOAD_WORD("ld.global.cv", global)
    } else {
      GPUKIT_LOAD_WORD("ld.global.nc", global)
    }
  }
  return word;
}

template <Store Hint, class Word>
GPUKIT_DEVICE void store_word(Word* address, Word word) {
  if constexpr (Hint == Store::volatile_) {
    GPUKIT_STORE_WORD("st.volatile", address)
  } else {
    const Size global = __cvta_generic_to_global(address);
    if constexpr (Hint == Store::write_back) {
      GPUKIT_STORE_WORD("st.global.wb", global)
    } else if constexpr (Hint == Store::l2_only) {
      GPUKIT_STORE_WORD("st.global.cg", global)
    } else if constexpr (Hint == Store::streaming) {
      GPUKIT_STORE_WORD("st.global.cs", global)
    } else {
      GPUKIT_STORE_WORD("st.global.wt", global)
    }
  }
}

#undef GPUKIT_LOAD_WORD
#undef GPUKIT_STORE_WORD

template <auto Hint>
constexpr bool is_plain = Hint == decltype(Hint)::normal;

#else

constexpr Size widest_word = 8;

template <Load Hint, class Word>
Word load_word(const Word* address) {
  typedef Word __attribute__((may_alias)) Alias;
  return *static_cast<const volatile Alias*>(address);
}

template <Store Hint, class Word>
void store_word(Word* address, Word word) {
  typedef Word __attribute__((may_alias)) Alias;
  *static_cast<volatile Alias*>(address) = word;
}

template <auto Hint>
constexpr bool is_plain = Hint != decltype(Hint)::volatile_;

#endif

}  // namespace detail

/// Reads a trivially copyable T, in the widest words of up to 16 bytes that alignof(T) allows.
template <Load Hint, class T>
GPUKIT_HOST_DEVICE inline T load(const T* address) {
  if constexpr (detail::is_plain<Hint>) {
    return *address;
  } else {
    using Words = detail::Words<T, detail::widest_word>;
    const auto* source = reinterpret_cast<const typename Words::Word*>(address);
    Words words;
    for (Size i = 0; i < Words::count; ++i) words.word[i] = detail::load_word<Hint>(source + i);
    T value;
    memcpy(static_cast<void*>(&value), &words, sizeof(T));
    return value;
  }
}

/// Writes a trivially copyable T, in the same words as load().
template <Store Hint, class T>
GPUKIT_HOST_DEVICE inline void store(T* address, const detail::Exactly<T>& value) {
  if constexpr (detail::is_plain<Hint>) {
    *address = value;
  } else {
    using Words = detail::Words<T, detail::widest_word>;
    auto* target = reinterpret_cast<typename Words::Word*>(address);
    Words words;
    memcpy(&words, &value, sizeof(T));
    for (Size i = 0; i < Words::count; ++i) detail::store_word<Hint>(target + i, words.word[i]);
  }
}

}  // namespace gpukit
