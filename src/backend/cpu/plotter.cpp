#include "backend/cpu/plotter.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <utility>

#include "backend/cpu/own_copy.hpp"
#include "os/parallel.hpp"

namespace flambeau::cpu {
namespace {

using namespace backend;

constexpr std::size_t most_words = std::size_t{64} << 20;
constexpr int line_bits = std::countr_zero(words_in_line);
constexpr std::uint32_t pages_taken_at_once = 32;
/// Enough records to pay for going through all of a bin's cells.
constexpr std::size_t long_queue = 2 * bin_cells;

/// Adding a queue fetches its bin from memory, and the longest queue's pages must each be mapped once. The two costs
/// are least together when the length goes with the root of a bin's samples.
std::size_t best_queue(const Run& run, std::size_t bins) {
  const double samples = static_cast<double>(run.orbits) * static_cast<double>(run.length) / static_cast<double>(bins);
  return static_cast<std::size_t>(std::clamp<double>(80 * std::sqrt(samples), long_queue, most_records_in_subtotal));
}

/// Words of the pages are counted in 32 bits, and each thread may hold a page for every bin.
bool has_pages_for(std::size_t bins, int threads) {
  return bins * (threads + 1) * words_in_line < std::size_t{1} << 31;
}

/// A small page that is read first is mapped twice, and the second time interrupts every other thread.
void map_for_writing(std::span<Cell> cells) {
  for (std::size_t i = 0; i < cells.size(); i += 4096 / sizeof(Cell)) {
    // A compiler could make a mere load of adding nothing.
    std::atomic_ref channel(cells[i].channels[0]);
    channel.store(channel.exchange(0, std::memory_order_relaxed), std::memory_order_relaxed);
  }
}

}  // namespace

Plotter::Plotter(Histogram histogram, const program::Program& program, bool binned, int threads, const Run& run)
    : histogram_(histogram),
      paints_(program.record == Record::color),
      lights_(program.lights),
      threads_(threads),
      cell_locks_(bin_count(histogram.layout())),
      bins_(binned && has_pages_for(bin_count(histogram.layout()), threads) ? bin_count(histogram.layout()) : 0) {
  if (bins_.empty()) return;
  const std::size_t bins = bins_.size(), words = std::min(most_words, run.spare_bytes / sizeof(std::uint32_t));
  const std::size_t words_in_pens = words / 4, words_in_queues = words - words_in_pens;
  page_words_ =
      std::bit_floor(std::clamp<std::size_t>(words_in_pens / (bins * threads), words_in_line, most_words_in_page));
  queue_pages_ = std::clamp<std::size_t>(words_in_queues / bins, page_words_, best_queue(run, bins)) / page_words_;
  // Bins that fill evenly would all be fullest together. Out of step, they touch half the memory.
  for (std::size_t bin = 0; bin < bins; ++bin) bins_[bin].due_pages = queue_pages_ - bin % queue_pages_;
  // The most that can be in use at once; memory is only touched as it is needed.
  pages_ = {page_words_,
            bins * (threads + queue_pages_) + std::size_t{queue_pages_ + pages_taken_at_once} * threads + 2};
}

void Plotter::take_blank_pages(std::vector<std::uint32_t>& starts) {
  const std::lock_guard lock(blank_lock_);
  for (; starts.size() < pages_taken_at_once && !blank_.empty(); blank_.pop_back()) starts.push_back(blank_.back());
  while (starts.size() < pages_taken_at_once) starts.push_back(pages_used_++ * page_words_);
}

std::span<Cell> Plotter::cells(std::uint32_t bin) const {
  const std::size_t first = std::size_t{bin} << bin_bits;
  return {histogram_.data() + first, std::min<std::size_t>(bin_cells, histogram_.layout().size() - first)};
}

void Plotter::add_pages(std::span<const Page> pages, Sums sums) const {
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const Page next = pages[std::min(i + 1, pages.size() - 1)];
    const std::span<const std::uint32_t> words(pages_.data() + pages[i].start, pages[i].size);
    if (paints_) {
      add_wide_records(words, lights_, sums);
    } else {
      add_records(words, pages_.data() + next.start, lights_, sums);
    }
  }
}

void Plotter::add_queue(std::uint32_t bin, std::span<const Page> pages, std::vector<Subtotal>& subtotals) {
  const std::span<Cell> target = cells(bin);
  std::unique_lock lock(cell_locks_[bin], std::defer_lock);
  if (pages.size() * page_words_ < long_queue && lock.try_lock()) return add_pages(pages, target.data());
  // Subtotals are quicker to add to, and keep the threads from queueing for a hot spot.
  subtotals.resize(bin_cells);
  add_pages(pages, subtotals.data());
  lock.lock();
  if (!std::exchange(bins_[bin].is_mapped, true)) map_for_writing(target);
  carry_over(subtotals.data(), target);
}

void Plotter::drain(std::uint32_t bin, std::span<const Page> pages, std::vector<Subtotal>& subtotals) {
  add_queue(bin, pages, subtotals);
  const std::lock_guard lock(blank_lock_);
  for (const Page& page : pages) blank_.push_back(page.start);
}

void Plotter::finish() {
  std::vector<std::vector<Subtotal>> subtotals(threads_);
  parallel_for(threads_, bins_.size(), [&](std::size_t bin, int thread) {
    add_queue(static_cast<std::uint32_t>(bin), bins_[bin].queue, subtotals[thread]);
    bins_[bin].queue.clear();
  });
}

Plotter::Pen::Pen(Plotter& plotter)
    : plotter_(plotter), lines_(plotter.bins_.size()), line_ends_(lines_.size()), cursors_(lines_.size()) {
  for (std::uint32_t bin = 0; bin < lines_.size(); ++bin) line_ends_[bin] = bin;
}

void Plotter::Pen::plot_directly(Records records, std::size_t count) const {
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t record = records.records[i], detail = records.details[i];
    Cell& cell = plotter_.cells(records.bins[i])[cell_of(record)];
    const std::uint64_t weight = weight_of(record);
    for (int c = 0; c < 4; ++c) {
      std::atomic_ref(cell.channels[c])
          .fetch_add(plotter_.lights_.of(plotter_.paints_, record, detail, c) * weight >> 8, std::memory_order_relaxed);
    }
  }
}

template <bool Wide>
void Plotter::Pen::sort_into_lines(Records given, std::size_t count) {
  const Records records = own_copy(given);
  constexpr std::uint32_t size = Wide ? 2 : 1;
  std::uint32_t* const words = lines_.front().words;
  std::uint32_t* const ends = line_ends_.data();
  const auto take_place = [&](std::size_t i) {
    return std::rotl(ends[records.bins[i]] -= std::rotr(size, line_bits), line_bits);
  };
  const auto put = [&](std::size_t i, std::uint32_t place) {
    words[place] = records.records[i];
    if constexpr (Wide) words[place + 1] = records.details[i];
    if (place % words_in_line == 0) [[unlikely]]
      write_line(place / words_in_line);
  };
  // Batches for the same reason as in the sorter's lists.
  constexpr std::size_t batch = 8;
  std::size_t i = 0;
  for (; i + batch <= count; i += batch) {
    std::uint32_t places[batch];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < batch; ++k) places[k] = take_place(i + k);
#pragma GCC unroll 8
    for (std::size_t k = 0; k < batch; ++k) put(i + k, places[k]);
  }
  for (; i < count; ++i) put(i, take_place(i));
}

void Plotter::Pen::plot(Records records, std::size_t count) {
  if (cursors_.empty()) return plot_directly(records, count);
  plotter_.paints_ ? sort_into_lines<true>(records, count) : sort_into_lines<false>(records, count);
}

void Plotter::Pen::write_line(std::uint32_t bin) {
  std::uint32_t& cursor = cursors_[bin];
  if (cursor == 0) {
    if (blank_pages_.empty()) plotter_.take_blank_pages(blank_pages_);
    cursor = blank_pages_.back();
    blank_pages_.pop_back();
  }
  stream_line(lines_[bin], plotter_.pages_.data() + cursor);
  cursor += words_in_line;
  const std::uint32_t page = plotter_.page_words_;
  if ((cursor & (page - 1)) == 0) hand_in(bin, std::exchange(cursor, 0) - page, page);
}

void Plotter::Pen::hand_in(std::uint32_t bin, std::uint32_t start, std::uint32_t size) {
  publish_streamed();
  Bin& shared = plotter_.bins_[bin];
  std::vector<Page> due;
  {
    const std::lock_guard lock(shared.queue_lock);
    shared.queue.push_back({start, size});
    if (shared.queue.size() >= shared.due_pages) {
      due.swap(shared.queue);
      shared.due_pages = plotter_.queue_pages_;
    }
  }
  if (!due.empty()) plotter_.drain(bin, due, subtotals_);
}

void Plotter::Pen::lift() {
  for (std::uint32_t bin = 0; bin < cursors_.size(); ++bin) {
    if (const std::uint32_t left = std::exchange(line_ends_[bin], bin) >> (32 - line_bits); left > 0) {
      // A record of 0 has no weight, so it can fill the line.
      std::fill_n(lines_[bin].words, left, 0);
      write_line(bin);
    }
    const std::uint32_t cursor = std::exchange(cursors_[bin], 0), size = cursor & (plotter_.page_words_ - 1);
    if (cursor != 0) hand_in(bin, cursor - size, size);
  }
}

}  // namespace flambeau::cpu
