#pragma once

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace flambeau::cpu {

/// While it lives, this thread takes denormal numbers for zero. Contracting xforms make many, and x86 is slow on them.
class FlushDenormals {
#if defined(__SSE2__)
 public:
  FlushDenormals() { _mm_setcsr(saved_ | flush_results | flush_operands); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned flush_results = 0x8000, flush_operands = 0x40;
  unsigned saved_ = _mm_getcsr();
#else
 public:
  FlushDenormals() {}  // NOLINT(modernize-use-equals-default): it would then be an unused variable.
#endif
};

}  // namespace flambeau::cpu
