#pragma once

// What CUDA and OpenCL each provide: memory, kernels, and the ordering of work on a device.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace flambeau::gpu {

/// Copies share the memory.
struct Buffer {
  std::shared_ptr<void> owner{};
  void* handle = nullptr;  ///< What a kernel is given.
  std::size_t bytes = 0;
};

struct Block {
  int columns = 1, rows = 1;     ///< Of threads.
  std::size_t shared_bytes = 0;  ///< Enough for its BLOCK_MEMORY.
  bool may_shrink = false;       ///< Whether the kernel also runs with half as many columns, and so on.
};

struct Kernel {
  std::shared_ptr<void> owner{};
  Block block{};
};

/// How many blocks of a kernel suit the device.
struct Blocks {
  std::uint64_t most;    ///< Enough to fill it.
  std::uint64_t fewest;  ///< Fewer in a launch would be no quicker.
  int threads;
};

/// What a plan for walking must keep within.
struct Limits {
  std::size_t shared_bytes;  ///< For one block,
  int threads;               ///< which should then have so many. A power of two.
  int lanes;                 ///< Roughly how many threads run in step. A power of two.
  unsigned multiprocessors;
  bool gains_by_bins = true;  ///< Whether adding is any quicker in shared memory.
};

/// For a block that has a multiprocessor and all its shared memory to itself, which makes the longest runs.
inline int threads_for(std::size_t shared_bytes) { return shared_bytes >= 96 << 10 ? 1024 : 512; }

/// Made of buffers, plain values, and other lists, whose items stand for one parameter each.
class Arguments {
 public:
  Arguments() = default;
  template <class... Items>
  Arguments(const Items&... items) {
    (add(items), ...);
  }

  std::span<const std::vector<std::byte>> values() const { return values_; }

 private:
  void add(const Buffer& buffer) { add(buffer.handle); }
  void add(const Arguments& more) { values_.insert(values_.end(), more.values_.begin(), more.values_.end()); }
  template <class T>
  void add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    const auto bytes = std::as_bytes(std::span(&value, 1));
    values_.emplace_back(bytes.begin(), bytes.end());
  }

  std::vector<std::vector<std::byte>> values_;
};

/// How a back end's kernels are written.
struct Dialect {
  std::string header;  ///< Defines what kernels/common.h lists.
  std::string spread;  ///< Has `spread_light`, and `measure_segments` unless it `has_warps`.
  bool has_warps = false;
  bool passes_words = false;  ///< Whether `FastWords` are a parameter, rather than in a buffer.
  std::size_t slabs = 1;      ///< How many buffers a histogram lies in.
};

struct Traits {
  Dialect dialect;
  unsigned multiprocessors;
  std::size_t memory_bytes;
  std::size_t plane_bytes;  ///< The most that one plane of a band should take while it is developed,
  Block sheet;              ///< and the blocks that work on it.
};

/// Work is done in the order in which it is queued. Any call may throw a gpukit::Error, and since drivers may put off
/// finding memory, a gpukit::OutOfMemory.
class Queue {
 public:
  explicit Queue(Traits traits) : traits_(std::move(traits)) {}
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  virtual ~Queue() = default;

  const Traits& traits() const { return traits_; }

  /// What a log may take. The device holds a `histogram` of so many bytes, and logs that are to be `reused`.
  virtual std::size_t spare_bytes(std::size_t histogram, std::size_t reused) = 0;
  virtual Blocks blocks_of(const Kernel& kernel) const = 0;

  virtual Buffer allocate(std::size_t bytes) = 0;
  /// Its size is a multiple of 16.
  virtual void zero(const Buffer& buffer) = 0;
  /// Waits for all work before it.
  virtual void read(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) = 0;
  /// The bytes may change once it returns.
  virtual void write(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
  /// For kernels to read as `Texels`. It is of no other use as a buffer.
  virtual Buffer texture(std::span<const std::uint32_t> texels) = 0;
  /// Builds the text through the cache on disk, unless it is loaded. If it does not build, the error holds the log.
  virtual Kernel kernel(const std::string& text, const char* name, Block block) = 0;
  /// Over so many blocks.
  virtual void launch(const Kernel& kernel, std::size_t across, std::size_t down, const Arguments& arguments) = 0;
  virtual void finish() = 0;

  /// Replaces the buffer if it is too small.
  const Buffer& reserve(Buffer& buffer, std::size_t bytes);
  /// The same, and it starts with a copy of `values`.
  template <class Values>
  const Buffer& store(Buffer& buffer, const Values& values) {
    const auto bytes = std::as_bytes(std::span(values));
    write(reserve(buffer, bytes.size()), 0, bytes);
    return buffer;
  }
  template <class T>
  std::vector<T> download(const Buffer& buffer, std::size_t count, std::size_t first = 0) {
    std::vector<T> values(count);
    read(buffer, first * sizeof(T), std::as_writable_bytes(std::span(values)));
    return values;
  }
  /// Runs a row of blocks to its end, and returns the seconds that it took.
  double timed(const Kernel& kernel, std::size_t blocks, const Arguments& arguments);

 private:
  Traits traits_;
};

}  // namespace flambeau::gpu
