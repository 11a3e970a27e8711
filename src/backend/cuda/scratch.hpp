#pragma once

#include <cstdint>
#include <span>

#include <gpukit/cuda.hpp>

#include "backend/cuda/arguments.hpp"

namespace flambeau::cuda {

using gpukit::cuda::Buffer;

/// The working memory of one stream. It is kept from picture to picture, because freeing stalls every other stream.
struct Scratch {
  Buffer<std::byte> words, walkers, log;
  Buffer<PackedLight> lights;
  Buffer<backend::Tally> tally;
  Buffer<BinPart> work;
  Buffer<unsigned> directory;
  Buffer<float> taps, radii2;
  Buffer<Light> planes;
  Buffer<std::uint8_t> pixels;
};

/// The start of `buffer`, which is replaced if it is too small.
template <class T>
T* reserve(Buffer<T>& buffer, std::size_t count, gpukit::cuda::Stream& stream) {
  if (buffer.size() < count) {
    buffer = {};
    buffer = {stream.context(), count};
  }
  return buffer.data();
}

/// The same, holding a copy of `values`.
template <class T>
T* store(Buffer<T>& buffer, std::type_identity_t<std::span<const T>> values, gpukit::cuda::Stream& stream) {
  reserve(buffer, values.size(), stream);
  buffer.upload(values, stream);
  return buffer.data();
}

}  // namespace flambeau::cuda
