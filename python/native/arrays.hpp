#pragma once

// Pixels as arrays of height x width x channels, without a copy.

#include <nanobind/ndarray.h>

#include <memory>

#include "convert.hpp"
#include "flambeau/progressive.hpp"
#include "flambeau/system.hpp"

namespace flambeau::python {

/// Something on a device. A forked child has neither the driver's threads nor its handles, so there it is abandoned.
template <class Type>
class Held {
 public:
  template <class... Arguments>
  explicit Held(Arguments&&... arguments) : value_(new Type(std::forward<Arguments>(arguments)...)) {}
  Held(const Held&) = delete;
  Held(Held&&) = delete;  // Else the first constructor would offer to move one.
  Held& operator=(const Held&) = delete;
  ~Held() {
    if (os::process_id() == owner_) delete value_;
  }

  Type* operator->() const { return value_; }
  Type& operator*() const { return *value_; }

 private:
  Type* value_;
  std::int64_t owner_ = os::process_id();
};

template <class Type>
nb::capsule owner_of(std::unique_ptr<Type> value) {
  return {value.release(), [](void* own) noexcept { delete static_cast<Type*>(own); }};
}

inline nb::dlpack::dtype type_of(Depth depth) {
  if (depth == Depth::linear) return nb::dtype<float>();
  return depth == Depth::eight ? nb::dtype<std::uint8_t>() : nb::dtype<std::uint16_t>();
}

template <class Framework>
nb::object array_of(void* data, int width, int height, std::size_t channels, nb::dlpack::dtype type, nb::handle owner,
                    int kind = nb::device::cpu::value, int device = 0) {
  const std::size_t shape[] = {static_cast<std::size_t>(height), static_cast<std::size_t>(width), channels};
  return nb::ndarray<Framework>(data, 3, shape, owner, nullptr, type, kind, device).cast();
}

inline nb::object to_array(Image given) {
  auto own = std::make_unique<Image>(std::move(given));
  Image& image = *own;
  return array_of<nb::numpy>(image.pixels.data(), image.width, image.height, image.format.channels(),
                             type_of(image.format.depth), owner_of(std::move(own)));
}

inline nb::object to_array(Histogram given) {
  auto own = std::make_unique<Histogram>(std::move(given));
  Histogram& histogram = *own;
  return array_of<nb::numpy>(histogram.cells.data(), histogram.width, histogram.height, 4, nb::dtype<double>(),
                             owner_of(std::move(own)));
}

/// An object with `__dlpack__` and `__dlpack_device__`.
inline nb::object to_array(const CudaImage& image) {
  return array_of<nb::array_api>(image.pixels.get(), image.width, image.height, image.format.channels(),
                                 type_of(image.format.depth), owner_of(std::make_unique<Held<CudaImage>>(image)),
                                 nb::device::cuda::value, image.device);
}

}  // namespace flambeau::python
