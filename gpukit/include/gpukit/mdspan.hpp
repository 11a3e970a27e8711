// Policies for any mdspan: std::mdspan, cuda::std::mdspan or the reference implementation. This header includes none
// of them, and compiles for the host, nvcc and NVRTC.
#pragma once

#include <gpukit/hints/pointers.hpp>
#include <gpukit/tiled.hpp>

namespace gpukit {

/// TiledLayout as a layout policy. As with layout_right, the extents are (height, width) and the indexes (y, x).
template <int Log2Tile>
struct TiledLayoutPolicy {
  template <class Extents>
  class mapping {
    static_assert(Extents::rank() == 2, "a tiled layout has two extents");

   public:
    using extents_type = Extents;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = typename Extents::rank_type;
    using layout_type = TiledLayoutPolicy;

    GPUKIT_HOST_DEVICE constexpr mapping() : mapping(Extents{}) {}

    /// Refuses extents whose storage, padding included, index_type cannot count.
    GPUKIT_HOST_DEVICE constexpr mapping(const Extents& shape)
        : extents_(shape), layout_(shape.extent(1), shape.extent(0)) {
      if (required_span_size() < index_type{1} ? layout_.size() != 0 : Size(required_span_size()) != layout_.size()) {
        detail::fail("the tiled storage overflows the mdspan's index type");
      }
    }

    GPUKIT_HOST_DEVICE constexpr const Extents& extents() const { return extents_; }
    GPUKIT_HOST_DEVICE constexpr index_type required_span_size() const {
      return static_cast<index_type>(layout_.size());
    }
    GPUKIT_HOST_DEVICE constexpr index_type operator()(index_type y, index_type x) const {
      return static_cast<index_type>(layout_(x, y));
    }

    GPUKIT_HOST_DEVICE static constexpr bool is_always_unique() { return true; }
    GPUKIT_HOST_DEVICE static constexpr bool is_always_exhaustive() { return Log2Tile == 0; }
    GPUKIT_HOST_DEVICE static constexpr bool is_always_strided() { return Log2Tile == 0; }
    GPUKIT_HOST_DEVICE static constexpr bool is_unique() { return true; }
    GPUKIT_HOST_DEVICE static constexpr bool is_strided() { return is_always_strided(); }
    GPUKIT_HOST_DEVICE constexpr bool is_exhaustive() const {
      return layout_.size() == Size{layout_.width()} * layout_.height();
    }
    GPUKIT_HOST_DEVICE constexpr index_type stride(rank_type rank) const requires(Log2Tile == 0) {
      return rank == 0 ? extents_.extent(1) : 1;
    }

    GPUKIT_HOST_DEVICE constexpr bool operator==(const mapping& other) const { return layout_ == other.layout_; }

   private:
    Extents extents_;
    TiledLayout<Log2Tile> layout_;
  };
};

/// A LoadPointer or StorePointer as an accessor policy.
template <class Pointer>
struct HintedAccessor {
  using data_handle_type = typename Pointer::pointer;
  using element_type = typename Pointer::element_type;
  using reference = typename Pointer::reference;
  using offset_policy = HintedAccessor;

  GPUKIT_HOST_DEVICE constexpr reference access(data_handle_type data, Size i) const { return *Pointer(data + i); }
  GPUKIT_HOST_DEVICE constexpr data_handle_type offset(data_handle_type data, Size i) const { return data + i; }
};

}  // namespace gpukit
