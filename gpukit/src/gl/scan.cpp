// Reduce, then scan: sum each batch into a table, scan the table in the same way, and scan each batch from its offset.
#include <gpukit/gl/scan.hpp>

#include <algorithm>
#include <array>
#include <string>

#include "api.hpp"
#include "scan_shader.hpp"

namespace gpukit::gl {
namespace {

using gpukit::detail::groups_of;

constexpr Size threads = 256;
constexpr Size items = 16;
constexpr Size batch = threads * items;
constexpr Size word = sizeof(std::uint32_t);
constexpr unsigned slots = 3;

enum class Pass { reduce, from_offsets, to_totals, alone, combine };
constexpr std::array pass_names{"REDUCE", "FROM_OFFSETS", "TO_TOTALS", "ALONE", "COMBINE"};

/// An entry for each batch, and one that becomes the grand total.
Size table_size(Size count) { return groups_of(count, batch) + 1; }

void check(Range input, Range output, Range scratch) {
  // Each buffer gets a region of its own in one address space.
  const auto extent = [](Range range) {
    return gpukit::detail::Extent{(Size{range.buffer()} << 40) + range.first() * word, range.size() * word};
  };
  gpukit::detail::check_scan(extent(input), extent(output), extent(scratch), Scan::scratch_count(input.size()) * word);
}

/// Orders the scan between the caller's commands, and gives back the caller's program and bindings.
class BorrowedState {
 public:
  BorrowedState() {
    for (unsigned slot = 0; slot < slots; ++slot) {
      gl_.get_indexed(storage_binding, slot, &bindings_[slot].buffer);
      gl_.get_indexed(storage_start, slot, &bindings_[slot].start);
      gl_.get_indexed(storage_size, slot, &bindings_[slot].size);
    }
    gl_.barrier(storage_barrier);
  }
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;
  ~BorrowedState() {
    gl_.barrier(all_barriers);
    for (unsigned slot = 0; slot < slots; ++slot) {
      const auto [buffer, start, size] = bindings_[slot];
      if (size > 0 && buffer != 0) {
        gl_.bind_range(storage_buffer, slot, buffer, start, size);
      } else {
        gl_.bind_whole(storage_buffer, slot, buffer);
      }
    }
    gl_.bind_buffer(storage_buffer, generic_);
    gl_.use_program(program_);
  }

 private:
  struct Binding {
    std::int64_t buffer, start, size;
  };

  const Api& gl_ = api();
  std::int64_t program_ = gl_.integer(current_program);
  std::int64_t generic_ = gl_.integer(storage_binding);
  std::array<Binding, slots> bindings_{};
};

class Program {
 public:
  explicit Program(Pass pass) {
    std::string prelude = "#version 430\n";
    const auto define = [&](const char* name, Size value) {
      prelude += std::string("#define ") + name + " " + std::to_string(value) + "\n";
    };
    for (Size i = 0; i < pass_names.size(); ++i) define(pass_names[i], i);
    define("PASS", static_cast<Size>(pass));
    define("THREADS", threads);
    define("ITEMS", items);
    const char* const sources[] = {prelude.c_str(), scan_shader};
    name_ = gl_.create_program(compute_shader, 2, sources);
    int linked = 0;
    gl_.program_parameter(name_, link_status, &linked);
    if (linked) return;
    std::array<char, 4096> log{};
    gl_.program_log(name_, log.size(), nullptr, log.data());
    gl_.delete_program(name_);
    throw Error(std::string("cannot compile the scan's shader: ") + log.data());
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { gl_.delete_program(name_); }

  void use() const { gl_.use_program(name_); }

 private:
  const Api& gl_ = api();
  unsigned name_ = 0;
};

}  // namespace

class Scan::Programs {
 public:
  /// `table` has an entry for each batch. A long input goes in slices that OpenGL can bind and dispatch.
  void run(Pass pass, Range source, Range target, Range table, ScanKind kind = {}, std::uint32_t initial = 0) const {
    programs_[static_cast<int>(pass)].use();
    if (pass != Pass::reduce && pass != Pass::combine) gl_.uniform4(1, kind == ScanKind::exclusive, initial, 0, 0);
    for (Size first = 0; first < source.size(); first += slice_) {
      const Size count = std::min(slice_, source.size() - first);
      const Size groups = groups_of(count, batch);
      gl_.uniform4(0, bind(0, source.sub(first, count)), bind(1, target.sub(first, count)),
                   bind(2, table.sub(first / batch, groups)), count);
      gl_.dispatch(groups, 1, 1);
    }
    gl_.barrier(storage_barrier);
  }

  /// Returns the grand total's word.
  Range scan(ScanKind kind, Range input, Range output, std::uint32_t initial, Range scratch) const {
    run(Pass::reduce, input, input, scratch);
    const Range table = totals_to_offsets(input.size(), initial, scratch);
    run(Pass::from_offsets, input, output, table, kind);
    return table.sub(table.size() - 1, 1);
  }

  /// The table is the start of `scratch`. The scan is exclusive, so it ignores what the last entry held.
  Range totals_to_offsets(Size count, std::uint32_t initial, Range scratch) const {
    const Range table = scratch.sub(0, table_size(count));
    if (table.size() <= batch) {
      run(Pass::alone, table, table, table, ScanKind::exclusive, initial);
    } else {
      scan(ScanKind::exclusive, table, table, initial, scratch.sub(table.size(), scratch.size() - table.size()));
    }
    return table;
  }

 private:
  /// Binds from the nearest aligned word at or before the range, and returns how many words early that is.
  unsigned bind(unsigned slot, Range range) const {
    const Size early = range.first() % aligned_words_;
    gl_.bind_range(storage_buffer, slot, range.buffer(), (range.first() - early) * word, (range.size() + early) * word);
    return early;
  }

  static constexpr Size guaranteed_groups = 65535;

  const Api& gl_ = api();
  Size aligned_words_ = groups_of(gl_.integer(storage_alignment), word);
  Size slice_ = batch * std::min(guaranteed_groups, (gl_.integer(max_storage_block) / word - aligned_words_) / batch);
  std::array<Program, pass_names.size()> programs_{Program(Pass::reduce), Program(Pass::from_offsets),
                                                   Program(Pass::to_totals), Program(Pass::alone),
                                                   Program(Pass::combine)};
};

Scan::Scan() : programs_(std::make_unique<Programs>()) {}
Scan::Scan(Scan&&) noexcept = default;
Scan& Scan::operator=(Scan&&) noexcept = default;
Scan::~Scan() = default;

const Scan::Programs& Scan::programs() const {
  if (!programs_) throw Error("the scan has been moved from");
  return *programs_;
}

Size Scan::scratch_count(Size count) {
  const Size table = table_size(count);
  return table + (table > batch ? scratch_count(table) : 0);
}

Range Scan::inclusive(Range input, Range output, Range scratch) const {
  check(input, output, scratch);
  const BorrowedState borrowed;
  return programs().scan(ScanKind::inclusive, input, output, 0, scratch);
}

Range Scan::exclusive(Range input, Range output, std::uint32_t initial, Range scratch) const {
  check(input, output, scratch);
  const BorrowedState borrowed;
  return programs().scan(ScanKind::exclusive, input, output, initial, scratch);
}

Deferred<DeferredRanges> Scan::deferred(ScanKind kind, Range input, Range output, Range scratch) const {
  check(input, output, scratch);
  const BorrowedState borrowed;
  programs().run(Pass::to_totals, input, output, scratch, kind);
  return Deferred(
      DeferredRanges{output.sub(0, input.size()), programs().totals_to_offsets(input.size(), 0, scratch), batch});
}

void Scan::combine(Deferred<DeferredRanges> deferred) const {
  const DeferredRanges ranges = deferred.view();
  const BorrowedState borrowed;
  programs().run(Pass::combine, ranges.local, ranges.local, ranges.offsets);
}

}  // namespace gpukit::gl
