#include "backend/cpu/plotter.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "backend/cpu/lanes.hpp"
#include "base/parallel.hpp"

namespace flambeau::cpu {
namespace {

using namespace backend;

constexpr std::size_t words_in_pens = std::size_t{16} << 20, words_in_queues = std::size_t{48} << 20;
constexpr std::size_t longest_queue = 32768;
constexpr std::uint32_t words_in_line = 16, pages_taken_at_once = 32;

}  // namespace

Plotter::Plotter(Histogram histogram, std::span<const program::Light> lights, bool binned, int threads)
    : histogram_(histogram), threads_(threads), bins_(binned ? bin_count(histogram.layout()) : 0) {
  for (const program::Light& light : lights) lights_.insert(lights_.end(), light.begin(), light.end());
  if (!binned) return;
  const std::size_t bins = bins_.size();
  page_words_ = std::bit_floor(std::clamp<std::size_t>(words_in_pens / (bins * threads), words_in_line, 1024));
  queue_pages_ = std::clamp<std::size_t>(words_in_queues / bins, page_words_, longest_queue) / page_words_;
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

void Plotter::add_pages(std::span<const Page> pages, Cell* cells) const {
  for (std::size_t i = 0; i < pages.size(); ++i) {
    for (std::uint32_t word = 0; i + 1 < pages.size() && word < 8 * words_in_line; word += words_in_line) {
      __builtin_prefetch(pages_.data() + pages[i + 1].start + word % page_words_);
    }
    add_records({pages_.data() + pages[i].start, pages[i].size}, lights_.data(), cells);
  }
}

void Plotter::drain(std::uint32_t bin, std::span<const Page> pages, std::vector<Cell>& scratch) {
  const std::span<Cell> target = cells(bin);
  if (std::unique_lock lock(bins_[bin].cells_lock, std::try_to_lock); lock) {
    add_pages(pages, target.data());
  } else {
    // A hot spot: adding up in private first keeps the threads from queueing for it.
    scratch.assign(target.size(), {});
    add_pages(pages, scratch.data());
    lock.lock();
    for (std::size_t i = 0; i < target.size(); ++i) {
      if (const auto& sums = scratch[i].channels; (sums[0] | sums[1] | sums[2] | sums[3]) != 0) {
        for (int c = 0; c < 4; ++c) target[i].channels[c] += sums[c];
      }
    }
  }
  const std::lock_guard lock(blank_lock_);
  for (const Page& page : pages) blank_.push_back(page.start);
}

void Plotter::finish() {
  parallel_for(threads_, bins_.size(), [&](std::size_t bin, int) {
    add_pages(bins_[bin].queue, cells(static_cast<std::uint32_t>(bin)).data());
    bins_[bin].queue.clear();
  });
}

Plotter::Pen::Pen(Plotter& plotter) : plotter_(plotter), cursors_(plotter.bins_.size()) {}

void Plotter::Pen::plot(const std::uint32_t* bins, const std::uint32_t* records, std::size_t count) {
  if (cursors_.empty()) {
    for (std::size_t i = 0; i < count; ++i) {
      Cell& cell = plotter_.cells(bins[i])[cell_of(records[i])];
      for (std::uint32_t c = 0; c < 4; ++c) {
        const std::uint32_t light = plotter_.lights_[4 * light_of(records[i]) + c] * weight_of(records[i]) >> 8;
        std::atomic_ref(cell.channels[c]).fetch_add(light, std::memory_order_relaxed);
      }
    }
    return;
  }
  std::uint32_t* const words = plotter_.pages_.data();
  std::uint32_t* const cursors = cursors_.data();
  const std::uint32_t within_page = plotter_.page_words_ - 1;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t bin = bins[i];
    if ((cursors[bin] & within_page) == 0) [[unlikely]]
      turn_page(bin);
    const std::uint32_t at = cursors[bin]++;
    words[at] = records[i];
    __builtin_prefetch(words + at + words_in_line, 1, 2);
  }
}

void Plotter::Pen::turn_page(std::uint32_t bin) {
  if (cursors_[bin] != 0) {
    Bin& shared = plotter_.bins_[bin];
    std::vector<Page> due;
    {
      const std::lock_guard lock(shared.queue_lock);
      shared.queue.push_back({cursors_[bin] - plotter_.page_words_, plotter_.page_words_});
      if (shared.queue.size() >= plotter_.queue_pages_) due.swap(shared.queue);
    }
    if (!due.empty()) plotter_.drain(bin, due, scratch_);
  }
  if (blank_pages_.empty()) plotter_.take_blank_pages(blank_pages_);
  cursors_[bin] = blank_pages_.back();
  blank_pages_.pop_back();
}

void Plotter::Pen::lift() {
  for (std::size_t bin = 0; bin < cursors_.size(); ++bin) {
    if (cursors_[bin] == 0) continue;
    const std::uint32_t start = (cursors_[bin] - 1) & ~(plotter_.page_words_ - 1);
    const std::lock_guard lock(plotter_.bins_[bin].queue_lock);
    plotter_.bins_[bin].queue.push_back({start, cursors_[bin] - start});
    cursors_[bin] = 0;
  }
}

}  // namespace flambeau::cpu
