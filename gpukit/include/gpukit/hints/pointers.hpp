// Random-access iterators, the size of a pointer, whose every access carries a cache hint.
#pragma once

#ifndef __CUDACC_RTC__
#include <iterator>
#endif

#include <gpukit/hints/access.hpp>

namespace gpukit {
namespace detail {

/// Everything a pointer does apart from dereferencing.
template <class Derived, class T>
class PointerArithmetic {
 public:
  using value_type = typename RemoveConst<T>::Type;
  using difference_type = Offset;
  using element_type = T;
  using pointer = T*;
#ifndef __CUDACC_RTC__
  using iterator_category = std::random_access_iterator_tag;
#endif

  constexpr PointerArithmetic() = default;
  GPUKIT_HOST_DEVICE constexpr explicit PointerArithmetic(T* address) : address_(address) {}

  GPUKIT_HOST_DEVICE constexpr T* get() const { return address_; }
  GPUKIT_HOST_DEVICE constexpr explicit operator bool() const { return address_ != nullptr; }

  GPUKIT_HOST_DEVICE constexpr Derived& operator+=(Offset n) {
    address_ += n;
    return static_cast<Derived&>(*this);
  }
  GPUKIT_HOST_DEVICE constexpr Derived& operator-=(Offset n) { return *this += -n; }
  GPUKIT_HOST_DEVICE constexpr Derived& operator++() { return *this += 1; }
  GPUKIT_HOST_DEVICE constexpr Derived& operator--() { return *this -= 1; }
  GPUKIT_HOST_DEVICE constexpr Derived operator++(int) { return Derived(address_++); }
  GPUKIT_HOST_DEVICE constexpr Derived operator--(int) { return Derived(address_--); }

  GPUKIT_HOST_DEVICE friend constexpr Derived operator+(Derived p, Offset n) { return p += n; }
  GPUKIT_HOST_DEVICE friend constexpr Derived operator+(Offset n, Derived p) { return p += n; }
  GPUKIT_HOST_DEVICE friend constexpr Derived operator-(Derived p, Offset n) { return p -= n; }
  GPUKIT_HOST_DEVICE friend constexpr Offset operator-(Derived a, Derived b) { return a.get() - b.get(); }

  // operator<=> would need <compare>, which NVRTC lacks.
  GPUKIT_HOST_DEVICE friend constexpr bool operator==(Derived a, Derived b) { return a.get() == b.get(); }
  GPUKIT_HOST_DEVICE friend constexpr bool operator<(Derived a, Derived b) { return a.get() < b.get(); }
  GPUKIT_HOST_DEVICE friend constexpr bool operator>(Derived a, Derived b) { return b < a; }
  GPUKIT_HOST_DEVICE friend constexpr bool operator<=(Derived a, Derived b) { return !(b < a); }
  GPUKIT_HOST_DEVICE friend constexpr bool operator>=(Derived a, Derived b) { return !(a < b); }

 private:
  T* address_ = nullptr;
};

}  // namespace detail

/// A read-only pointer that yields values.
template <class T, Load Hint>
class LoadPointer : public detail::PointerArithmetic<LoadPointer<T, Hint>, const T> {
 public:
  using reference = typename detail::RemoveConst<T>::Type;
  using detail::PointerArithmetic<LoadPointer, const T>::PointerArithmetic;

  GPUKIT_HOST_DEVICE reference operator*() const { return load<Hint>(this->get()); }
  GPUKIT_HOST_DEVICE reference operator[](Offset i) const { return load<Hint>(this->get() + i); }
};

/// What a StorePointer yields. Like a reference it never rebinds: assignment copies the value. The compound forms
/// are a load and then a store, not atomic.
template <class T, Store StoreHint, Load LoadHint>
class HintedReference {
 public:
  GPUKIT_HOST_DEVICE constexpr explicit HintedReference(T* address) : address_(address) {}
  constexpr HintedReference(const HintedReference&) = default;

  GPUKIT_HOST_DEVICE operator T() const { return load<LoadHint>(address_); }

  GPUKIT_HOST_DEVICE const HintedReference& operator=(const T& value) const {
    store<StoreHint>(address_, value);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): a value stored onto itself is unchanged.
  GPUKIT_HOST_DEVICE const HintedReference& operator=(const HintedReference& other) const {
    return *this = other.value();
  }
  GPUKIT_HOST_DEVICE const HintedReference& operator+=(const T& amount) const {
    return *this = static_cast<T>(value() + amount);
  }
  GPUKIT_HOST_DEVICE const HintedReference& operator-=(const T& amount) const {
    return *this = static_cast<T>(value() - amount);
  }

  GPUKIT_HOST_DEVICE friend void swap(HintedReference a, HintedReference b) noexcept {
    const T held = a;
    a = b;
    b = held;
  }

 private:
  GPUKIT_HOST_DEVICE T value() const { return *this; }

  T* address_;
};

/// A pointer that reads and writes. Load::read_only is refused: that path does not see the kernel's own stores.
template <class T, Store StoreHint, Load LoadHint = Load::normal>
requires(LoadHint != Load::read_only) class StorePointer
    : public detail::PointerArithmetic<StorePointer<T, StoreHint, LoadHint>, T> {
 public:
  using reference = HintedReference<T, StoreHint, LoadHint>;
  using detail::PointerArithmetic<StorePointer, T>::PointerArithmetic;

  GPUKIT_HOST_DEVICE constexpr reference operator*() const { return reference(this->get()); }
  GPUKIT_HOST_DEVICE constexpr reference operator[](Offset i) const { return reference(this->get() + i); }
};

template <Load Hint, class T>
GPUKIT_HOST_DEVICE constexpr LoadPointer<T, Hint> load_pointer(const T* address) {
  return LoadPointer<T, Hint>(address);
}

template <Store StoreHint, Load LoadHint = Load::normal, class T>
GPUKIT_HOST_DEVICE constexpr StorePointer<T, StoreHint, LoadHint> store_pointer(T* address) {
  return StorePointer<T, StoreHint, LoadHint>(address);
}

}  // namespace gpukit
