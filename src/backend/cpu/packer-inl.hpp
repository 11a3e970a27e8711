// Included once for each instruction set.

#if defined(FLAMBEAU_PACKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLAMBEAU_PACKER_INL
#undef FLAMBEAU_PACKER_INL
#else
#define FLAMBEAU_PACKER_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Moves the lanes that a mask picks to the front of a vector.
template <class D>
class Packer {
 public:
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0 builds its table of permutations on the stack at each call.
  HWY_INLINE explicit Packer(hn::Mask<D> mask) {
    static constexpr auto orders = [] {
      std::array<std::array<std::uint8_t, 8>, 256> table{};
      for (unsigned picked = 0; picked < table.size(); ++picked) {
        for (std::uint8_t lane = 0, next = 0; lane < 8; ++lane) {
          if ((picked >> lane & 1) != 0) table[picked][next++] = lane;
        }
      }
      return table;
    }();
    std::uint8_t picked[8];
    hn::StoreMaskBits(D(), mask, picked);
    const hn::RebindToSigned<D> wide;
    order_ = hn::IndicesFromVec(
        D(), hn::PromoteTo(wide, hn::LoadU(hn::Rebind<std::uint8_t, D>(), orders[picked[0]].data())));
  }
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> lanes) const { return hn::TableLookupLanes(lanes, order_); }

 private:
  decltype(hn::SetTableIndices(D(), static_cast<const std::int32_t*>(nullptr))) order_;
#elif HWY_TARGET == HWY_AVX3
  // On AMD's processors the zeroing form that Highway uses waits for its register's old value.
  HWY_INLINE explicit Packer(hn::Mask<D> mask) : mask_(mask) {}
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> lanes) const {
    return {_mm512_mask_compress_epi32(lanes.raw, mask_.raw, lanes.raw)};
  }

 private:
  hn::Mask<D> mask_;
#else
  HWY_INLINE explicit Packer(hn::Mask<D> mask) : mask_(mask) {}
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> lanes) const { return hn::Compress(lanes, mask_); }

 private:
  hn::Mask<D> mask_;
#endif
};

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
