// Tiles against rows, and each cache hint against plain access.
#include <utility>

#include <gpukit/hints.hpp>
#include <gpukit/tiled.hpp>

#include "measure_cuda.hpp"

namespace gpukit::bench {
namespace {

constexpr unsigned side = 8192;

/// Each warp reads a line of cells that runs along a row, a column or a diagonal.
template <int Log2Tile>
__global__ void read_lines(TiledView<const unsigned, Log2Tile> image, unsigned step_x, unsigned step_y, unsigned* out) {
  const unsigned along = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned line = 4 * blockIdx.y; line < 4 * blockIdx.y + 4; ++line) {
    out[line * side + along] = step_x ? image(along, (line + step_y * along) % side) : image(line, along);
  }
}

template <int Log2Tile>
void add_layout() {
  const std::pair<const char*, uint2> directions[] = {{"rows", {1, 0}}, {"columns", {0, 1}}, {"diagonals", {1, 1}}};
  for (const auto& [name, direction] : directions) {
    add(std::string("cuda_layout/") + name + "/tile_" + std::to_string(1 << Log2Tile), [step = direction](
                                                                                           benchmark::State& state) {
      const cuda::Buffer<unsigned> cells = random_words(side * side);
      const cuda::Buffer<unsigned> out(gpu(), side * side);
      measure(state, 2 * sizeof(unsigned) * side * side, [&] {
        read_lines<Log2Tile><<<dim3(side / 256, side / 4), 256, 0, stream().native()>>>({cells.data(), side, side},
                                                                                        step.x, step.y, out.data());
      });
    })->UseManualTime();
  }
}

/// Streams indexes in and values out, around random reads of a table that wants to stay in cache.
template <Load IndexHint, Load TableHint, Store OutHint>
__global__ void look_up(const uint4* indexes, const unsigned* table, unsigned mask, uint4* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const uint4 at = load<IndexHint>(indexes + i);
  const auto entries = load_pointer<TableHint>(table);
  store<OutHint>(out + i, {entries[at.x & mask], entries[at.y & mask], entries[at.z & mask], entries[at.w & mask]});
}

template <Load IndexHint, Load TableHint, Store OutHint>
void add_look_up(const std::string& name, unsigned table_words) {
  add("cuda_hints/" + name, [table_words](benchmark::State& state) {
    constexpr unsigned count = 1 << 26;
    const cuda::Buffer<unsigned> indexes = random_words(count);
    const cuda::Buffer<unsigned> table = random_words(table_words);
    const cuda::Buffer<uint4> out(gpu(), count / 4);
    measure(state, 2 * sizeof(unsigned) * count, [&] {
      look_up<IndexHint, TableHint, OutHint><<<count / 1024, 256, 0, stream().native()>>>(
          reinterpret_cast<const uint4*>(indexes.data()), table.data(), table_words - 1, out.data());
    });
  })->UseManualTime();
}

template <int Hint>
void add_hint() {
  constexpr const char* loads[] = {"normal", "all_levels", "l2_only", "streaming", "refetch", "read_only", "volatile"};
  constexpr const char* stores[] = {"normal", "write_back", "l2_only", "streaming", "write_through", "volatile"};
  constexpr unsigned fits_l1 = 1 << 14;
  constexpr unsigned strains_l2 = 1 << 23;
  add_look_up<Load::normal, Load(Hint), Store::normal>(std::string("table_load/") + loads[Hint], fits_l1);
  add_look_up<Load(Hint), Load::normal, Store::normal>(std::string("stream_load/") + loads[Hint], strains_l2);
  if constexpr (Hint < 6) {
    add_look_up<Load::normal, Load::normal, Store(Hint)>(std::string("stream_store/") + stores[Hint], strains_l2);
    add_hint<Hint + 1>();
  }
}

[[maybe_unused]] const bool registered = [] {
  add_layout<0>();
  add_layout<2>();
  add_layout<4>();
  add_hint<0>();
  return true;
}();

}  // namespace
}  // namespace gpukit::bench
