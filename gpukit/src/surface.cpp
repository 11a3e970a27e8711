#include <gpukit/cuda/surface.hpp>

#include <string>

#include "array.hpp"

namespace gpukit::detail {

struct SurfaceStorage {
  SurfaceStorage(const cuda::Context& owner, Size bytes) : context(owner), cell_bytes(bytes) {}
  SurfaceStorage(const SurfaceStorage&) = delete;
  SurfaceStorage& operator=(const SurfaceStorage&) = delete;
  ~SurfaceStorage() {
    const cuda::Driver& api = cuda::ContextAccess::quietly(context);
    api.context_synchronize();  // kernels that use it may still be queued
    if (shape.handle) api.surface_destroy(shape.handle);
    if (array) api.array_destroy(array);
  }

  cuda::Context context;
  Size cell_bytes;
  void* array = nullptr;
  SurfaceAccess::Shape shape;
};

namespace {

void transfer(const SurfaceStorage* storage, cuda::Toward toward, std::span<const std::byte> cells) {
  const SurfaceAccess::Shape shape = SurfaceAccess::shape(storage);
  const Size row_bytes = storage ? shape.width * storage->cell_bytes : 0;
  if (cells.size() != row_bytes * shape.height) {
    throw Error("the surface holds " + std::to_string(row_bytes * shape.height) + " bytes, not " +
                std::to_string(cells.size()));
  }
  if (storage) cuda::copy_array(storage->context, toward, storage->array, cells.data(), row_bytes, shape.height, 1);
}

/// Zero for the formats that hold no plain channels.
Size cell_bytes_of(const cuda::ArrayDescriptor& array) {
  constexpr unsigned half = 0x10;
  if (array.format == half) return 2 * array.channels;
  for (int i = 0; i <= static_cast<int>(Channel::f32); ++i) {
    const auto type = static_cast<Channel>(i);
    if (cuda::array_format(type) == array.format) return channel_bytes(type) * array.channels;
  }
  return 0;
}

}  // namespace

std::shared_ptr<SurfaceStorage> SurfaceAccess::create(const cuda::Context& context, Size width, Size height,
                                                      Size cell_bytes) {
  if (width == 0 || height == 0) return nullptr;
  const std::string action = "create a surface of " + std::to_string(static_cast<Offset>(width)) + " x " +
                             std::to_string(static_cast<Offset>(height));
  if ((width | height) >> 31) throw Error("cannot " + action + ": an extent is out of range");
  const Channel type = cell_bytes == 1 ? Channel::u8 : cell_bytes == 2 ? Channel::u16 : Channel::u32;
  const cuda::ArrayDescriptor array{.width = width,
                                    .height = height,
                                    .format = cuda::array_format(type),
                                    .channels = static_cast<unsigned>(cell_bytes / channel_bytes(type)),
                                    .flags = cuda::ArrayDescriptor::surface};
  auto storage = std::make_shared<SurfaceStorage>(context, cell_bytes);
  const cuda::Driver& api = cuda::driver(context);
  cuda::check(api.array_create(&storage->array, &array), action);
  const cuda::ResourceDescriptor resource{.storage = storage->array};
  cuda::check(api.surface_create(&storage->shape.handle, &resource), action);
  storage->shape.width = static_cast<unsigned>(width);
  storage->shape.height = static_cast<unsigned>(height);
  const Memory zeros(std::nullopt, MemoryKind::host, checked_bytes(width * height, cell_bytes));
  upload(storage.get(), {zeros.data(), zeros.size()});
  return storage;
}

SurfaceAccess::Shape SurfaceAccess::inspect(const cuda::Context& context, unsigned long long handle, Size cell_bytes) {
  if (handle == 0) return {};
  const cuda::Driver& api = cuda::driver(context);
  cuda::ResourceDescriptor resource;
  cuda::check(api.surface_resource(&resource, handle), "inspect a surface");
  cuda::ArrayDescriptor array;
  cuda::check(api.array_describe(&array, resource.storage), "inspect a surface's array");
  if (array.height == 0 || array.depth != 0) throw Error("the surface is not two-dimensional");
  if (cell_bytes_of(array) != cell_bytes) {
    throw Error("the surface has cells of " + std::to_string(cell_bytes_of(array)) + " bytes, and the view of " +
                std::to_string(cell_bytes));
  }
  return {handle, static_cast<unsigned>(array.width), static_cast<unsigned>(array.height)};
}

SurfaceAccess::Shape SurfaceAccess::shape(const SurfaceStorage* storage) { return storage ? storage->shape : Shape{}; }

void SurfaceAccess::upload(SurfaceStorage* storage, std::span<const std::byte> cells) {
  transfer(storage, cuda::Toward::array, cells);
}

void SurfaceAccess::download(const SurfaceStorage* storage, std::span<std::byte> cells) {
  transfer(storage, cuda::Toward::memory, cells);
}

}  // namespace gpukit::detail
