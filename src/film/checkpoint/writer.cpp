#include <fmt/format.h>

#include <algorithm>

#include "film/checkpoint/bytes.hpp"
#include "film/checkpoint/header.hpp"
#include "film/checkpoint/reader_state.hpp"
#include "film/checkpoint/tile.hpp"
#include "flambeau/error.hpp"
#include "flambeau/output_file.hpp"
#include "os/destination.hpp"
#include "os/parallel.hpp"

namespace flambeau::checkpoint {

struct Writer::State {
  State(const std::filesystem::path& path, const Header& header, int threads) : file(path) {
    std::string start;
    try {
      start = encode_header(header);
    } catch (const Error& error) {
      refuse(error.what());
    }
    file.write(start);
    layout = header.layout();
    compressors.resize(std::min<std::size_t>(thread_count(threads), layout.tile_columns()));
  }

  [[noreturn]] void refuse(const std::string& cause) const { os::refuse_to_write(file.path(), cause); }

  /// Appends the strip whose tiles are `make(tile, thread)`.
  template <class Make>
  void add_strip(Make make) {
    if (strips_written == strips()) refuse(fmt::format("it has only {} strips", strips()));
    std::vector<StoredTile> tiles(layout.tile_columns());
    parallel_for(static_cast<int>(compressors.size()), tiles.size(),
                 [&](std::size_t tile, int thread) { tiles[tile] = make(tile, thread); });
    file.write(encode_table(strips_written, tiles));
    for (const StoredTile& tile : tiles) file.write(tile.bytes);
    ++strips_written;
  }

  int strips() const { return static_cast<int>(layout.tile_rows()); }

  os::OutputFile file;
  film::Layout layout;
  std::vector<Compressor> compressors;  ///< One for each thread.
  int strips_written = 0;
};

Writer::Writer(const std::filesystem::path& path, const Header& header, int threads)
    : state_(std::make_unique<State>(path, header, threads)) {}
Writer::Writer(Writer&&) noexcept = default;
Writer& Writer::operator=(Writer&&) noexcept = default;
Writer::~Writer() = default;

void Writer::write(std::span<const film::Cell> cells) {
  if (const std::size_t wanted = state_->layout.tile_columns() * tile_cells; cells.size() != wanted) {
    state_->refuse(fmt::format("a strip has {} cells, not {}", wanted, cells.size()));
  }
  state_->add_strip([&](std::size_t tile, int thread) {
    StoredTile stored{state_->compressors[thread].compress(cells.subspan(tile * tile_cells, tile_cells))};
    stored.checksum = checksum(stored.bytes);
    return stored;
  });
}

void Writer::write_empty() {
  state_->add_strip([](std::size_t, int) { return StoredTile{}; });
}

void Writer::copy(const Reader& reader) {
  if (reader.header().layout() != state_->layout) {
    state_->refuse("a strip cannot be copied from a checkpoint of another size");
  }
  const StripTable table = reader.state_->table(state_->strips_written);
  state_->add_strip([&](std::size_t tile, int) { return table.read(tile); });
}

void Writer::commit() {
  if (state_->strips_written < state_->strips()) {
    state_->refuse(fmt::format("only {} of its {} strips were given", state_->strips_written, state_->strips()));
  }
  state_->file.commit_durably();
}

}  // namespace flambeau::checkpoint
