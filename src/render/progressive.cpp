#include "flambeau/progressive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flame/panorama.hpp"
#include "program/plates.hpp"
#include "render/devices.hpp"
#include "render/fallback.hpp"
#include "render/guards.hpp"
#include "render/recolor.hpp"
#include "render/rounds.hpp"
#include "render/saved.hpp"

namespace flambeau {

struct Progressive::State {
  /// The histogram of the flame that is shown.
  struct Sheet {
    Flame flame;
    RenderOptions options;
    int margin = 0;
    std::optional<render::Canvas> canvas{};  ///< Absent if its samples were spoilt.
    render::Count count{};
    double quality = 0;
    int stretches = 0;  ///< Of the canvas, if that is recolourable.
    /// The quality at which its plates were last mixed, unless the palettes have changed since.
    std::optional<double> mixed_quality{};

    develop::Exposure exposure() const {
      develop::Exposure found = canvas->exposure(count);
      if (stretches > 0) found.unit_hit *= program::unit_hit(flame) / program::unit_hit(canvas->flame());
      return found;
    }
    void spoil() {
      canvas.reset();
      count = {};
      quality = 0;
    }
    void refine(double wanted) {
      if (wanted <= quality) return;
      try {
        count += canvas->play(quality, wanted, [](double) {});
        quality = wanted;
      } catch (...) {
        spoil();
        throw;
      }
    }
    /// In rounds, so that `progress` can cancel it between two.
    void refine_in_rounds(double wanted, const render::Progress& progress) {
      constexpr double seconds_per_round = 0.25;
      if (wanted <= quality) return;
      bool is_cancelled = false;
      const auto keep = [this, before = count](const render::Reached& reached) {
        (count = before) += reached.count;
        quality = reached.quality;
      };
      try {
        advance(*canvas, {.from = quality, .to = wanted, .save = keep, .seconds_between_saves = seconds_per_round},
                [&](double share) {
                  is_cancelled = true;
                  progress(share);
                  is_cancelled = false;
                });
      } catch (...) {
        if (!is_cancelled) spoil();
        throw;
      }
    }
    Region window() const { return develop::window_around(develop::whole_picture(flame), cells_across(flame), margin); }
  };

  /// Runs `work` on the sheet and its canvas. Samples that are lost with a device are played again on the next.
  template <class Work>
  auto with_canvas(Work work) {
    const render::Use use(in_use);
    if (!sheet) throw Error("no flame has been shown");
    return render::on(*device, [&, &own = *sheet] {
      for (const double reached = own.quality;; own.spoil()) {
        try {
          render::Canvas& canvas = own.canvas ? *own.canvas : start(own);
          own.refine(reached);
          return work(own, canvas);
        } catch (const render::Replaced&) {
          continue;
        }
      }
    });
  }

  static render::Budget budget_for(const Sheet& own, render::Canvas& canvas, int stretches) {
    if (stretches == 0) return {canvas, own.window(), 0};
    // The mixed histogram is as large as one more plate.
    return {canvas, own.window(), own.options.memory_limit, film::plates_of(own.flame, stretches) + 1};
  }

  /// As many as there is room for, or none.
  static int stretches_for(const Sheet& own, render::Canvas& canvas) {
    constexpr int fewest = 4;
    if (!render::obstacle_to_recoloring(own.flame).empty()) return 0;
    for (int stretches = film::usual_stretches; stretches >= fewest; --stretches) {
      if (budget_for(own, canvas, stretches).holds(own.window())) return stretches;
    }
    return 0;
  }

  render::Canvas& start(Sheet& own) const {
    render::Canvas canvas(*device, own.options);
    own.stretches = own.options.recolorable ? stretches_for(own, canvas) : 0;
    own.mixed_quality.reset();
    const render::Budget budget = budget_for(own, canvas, own.stretches);
    if (!budget.holds(own.window())) {
      throw Error(fmt::format("the histogram of {}x{} at supersample {} does not fit in the memory of {}",
                              own.flame.width, own.flame.height, own.flame.supersample, device->info().id));
    }
    canvas.start(own.flame, own.window(), budget.spare_bytes(own.window()), own.stretches);
    return own.canvas.emplace(std::move(canvas));
  }

  template <class Develop>
  auto developed(
      PixelFormat format, Develop develop, const std::function<void()>& between = [] {}) {
    return with_canvas([&](Sheet& own, render::Canvas& canvas) {
      if (own.stretches > 0 && own.mixed_quality != own.quality) {
        device->mix(program::mixture_of(own.flame, own.stretches), render::layout_of(own.window()));
        own.mixed_quality = own.quality;
      }
      develop::Recipe recipe = canvas.recipe_for(own.flame, own.exposure(), format, own.options.denoise, between);
      recipe.between = between;
      recipe.aim(develop::whole_picture(own.flame), own.window());
      return (*device.*develop)(recipe);
    });
  }

  std::unique_ptr<backend::Device> device;
  std::optional<Sheet> sheet{};
  std::atomic<bool> in_use = false;
};

Progressive::Progressive(const std::string& device, int threads)
    : state_(new State{render::open_device(device, threads)}) {}
Progressive::Progressive(Progressive&&) noexcept = default;
Progressive& Progressive::operator=(Progressive&&) noexcept = default;
Progressive::~Progressive() = default;

DeviceInfo Progressive::device() const { return state_->device->info(); }

void Progressive::show(const Flame& flame, const RenderOptions& options) {
  const render::Use use(state_->in_use);
  flame.validate();
  render::require_plain(options, "show");
  std::optional<State::Sheet>& sheet = state_->sheet;
  const auto choices = [](const RenderOptions& of) {
    return std::tuple(of.seed, of.precision, of.y_up, of.recolorable, of.steer);
  };
  const auto sampled = [&](const Flame& of) {
    return render::sampled_part(sheet->stretches > 0 ? render::without_palettes(of) : of);
  };
  const int margin = std::max(develop::margin(flame), develop::margin(flame, options.denoise));
  if (sheet && choices(options) == choices(sheet->options) && margin <= sheet->margin &&
      sampled(flame) == sampled(sheet->flame)) {
    if (!std::ranges::equal(flame.layers, sheet->flame.layers, {}, &Layer::palette, &Layer::palette))
      sheet->mixed_quality.reset();
    sheet->flame = flame;
    sheet->options.denoise = options.denoise;
    return;
  }
  // A little to spare, so that a filter can be widened.
  constexpr int spare_pixels = 2;
  // `refine` and `picture` are given their own.
  RenderOptions kept = options;
  kept.progress = {};
  kept.format = {};
  sheet.emplace(State::Sheet{flame, std::move(kept), margin + spare_pixels * cells_across(flame)});
}

void Progressive::refine(double quality, const std::function<void(double)>& progress) {
  state_->with_canvas([&](State::Sheet& sheet, render::Canvas&) {
    Flame wanted = sheet.flame;
    wanted.quality = quality;
    wanted.validate();
    progress ? sheet.refine_in_rounds(quality, progress) : sheet.refine(quality);
  });
}

double Progressive::quality() const { return state_->sheet ? state_->sheet->quality : 0; }

double Progressive::landed() const {
  const std::optional<State::Sheet>& sheet = state_->sheet;
  if (!sheet || !sheet->canvas) return 0;
  return static_cast<double>(sheet->canvas->samples_plotted()) / sheet->flame.width / sheet->flame.height;
}

bool Progressive::is_recolorable() const { return state_->sheet && state_->sheet->stretches > 0; }

Image Progressive::picture(PixelFormat format, const std::function<void()>& between) {
  return state_->developed(format, &backend::Device::develop, between);
}

CudaImage Progressive::picture_on_cuda(PixelFormat format) {
  if (auto image = state_->developed(format, &backend::Device::develop_in_place)) return std::move(*image);
  throw Error(fmt::format("{} is not a CUDA device", device().id));
}

Histogram Progressive::histogram() {
  return state_->with_canvas([](const State::Sheet& sheet, render::Canvas& canvas) {
    const Flame& flame = sheet.flame;
    if (flame.solid) throw Error("a solid keeps its nearest samples, and has no histogram of sums");
    const double low = program::Gamut(flame).low;
    Histogram histogram{flame.width * cells_across(flame), flame.height * cells_across(flame)};
    histogram.cells.reserve(std::size_t{4} * histogram.width * histogram.height);
    const double unit = sheet.exposure().unit_hit / headroom(flame);
    const backend::Layout layout(sheet.window().width, checkpoint::strip_rows);
    std::vector<backend::Cell> cells(layout.size()), plates(sheet.stretches > 0 ? canvas.strip_cells() : 0);
    const film::Mixture mixture = program::mixture_of(flame, sheet.stretches);
    const auto read = [&](int strip) {
      canvas.read(strip, plates.empty() ? cells : plates);
      if (!plates.empty()) mixture.mix(plates, cells, 1);
    };
    for (int y = sheet.margin; y < sheet.margin + histogram.height; ++y) {
      if (y == sheet.margin || y % checkpoint::strip_rows == 0) read(y / checkpoint::strip_rows);
      for (int x = sheet.margin; x < sheet.margin + histogram.width; ++x) {
        const auto& sums = cells[layout(x, y % checkpoint::strip_rows)].channels;
        for (int c = 0; c < 4; ++c)
          histogram.cells.push_back((static_cast<double>(sums[c]) + (c < 3 ? low * static_cast<double>(sums[3]) : 0)) /
                                    unit);
      }
    }
    return histogram;
  });
}

}  // namespace flambeau
