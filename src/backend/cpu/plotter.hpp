#pragma once

// Gets records into the histogram, which all threads share.
//
// Added as they come, nearly all would miss the cache. So each thread sorts its records into a page for each bin, full
// pages queue up by bin, and whoever makes a queue long enough adds it up while that bin's sums stay in the cache.
// A wide record takes two words of a page in a row.

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include <gpukit/buffer2d.hpp>

#include "backend/cpu/pages.hpp"
#include "backend/cpu/records.hpp"
#include "backend/device.hpp"
#include "program/program.hpp"

namespace flambeau::cpu {

using Histogram = gpukit::TiledView<backend::Cell, backend::tile_bits>;

class Plotter {
 public:
  /// Unless `binned`, each record is added at once, by atomic additions.
  Plotter(Histogram histogram, const program::Program& program, bool binned, int threads, const backend::Run& run);

  /// One thread's way in.
  class Pen {
   public:
    explicit Pen(Plotter& plotter);
    void plot(Records records, std::size_t count);
    /// Hands in the pages that are partly filled.
    void lift();

   private:
    void plot_directly(Records records, std::size_t count) const;
    template <bool Wide>
    void sort_into_lines(Records given, std::size_t count);
    void write_line(std::uint32_t bin);
    void hand_in(std::uint32_t bin, std::uint32_t start, std::uint32_t size);

    Plotter& plotter_;
    std::vector<Line> lines_;               ///< Each bin's latest records, from the line's end backwards;
    std::vector<std::uint32_t> line_ends_;  ///< the last one's word, rotated so that counting wraps within its line;
    /// and the word of the pages where they will go; 0 while the bin has no page.
    std::vector<std::uint32_t> cursors_;
    std::vector<std::uint32_t> blank_pages_;
    std::vector<Subtotal> subtotals_;
  };

  /// Adds what is still queued, once every pen is lifted.
  void finish();

  bool is_binned() const { return !bins_.empty(); }
  const Lights& lights() const { return lights_; }
  std::span<backend::Cell> cells(std::uint32_t bin) const;
  /// Others may add to a bin's cells while they hold it, unless pens are plotting without bins.
  std::mutex& lock_of(std::uint32_t bin) { return cell_locks_[bin]; }

 private:
  struct Page {
    std::uint32_t start, size;
  };
  struct alignas(64) Bin {
    std::mutex queue_lock;
    std::vector<Page> queue;
    std::size_t due_pages = 0;  ///< The length at which the queue is added.
    bool is_mapped = false;
  };

  void take_blank_pages(std::vector<std::uint32_t>& starts);
  void add_pages(std::span<const Page> pages, Sums sums) const;
  void add_queue(std::uint32_t bin, std::span<const Page> pages, std::vector<Subtotal>& subtotals);
  void drain(std::uint32_t bin, std::span<const Page> pages, std::vector<Subtotal>& subtotals);

  Histogram histogram_;
  bool paints_;
  Lights lights_;
  int threads_;
  std::vector<std::mutex> cell_locks_;
  std::vector<Bin> bins_;  ///< Empty unless binned.
  std::uint32_t page_words_ = 0, queue_pages_ = 0;
  gpukit::Buffer2D<std::uint32_t, 0> pages_;
  std::mutex blank_lock_;
  std::vector<std::uint32_t> blank_;
  std::uint32_t pages_used_ = 1;
};

}  // namespace flambeau::cpu
