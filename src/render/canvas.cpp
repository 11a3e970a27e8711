#include "render/canvas.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "flambeau/picture_job.hpp"
#include "render/gather.hpp"

namespace flambeau::render {

using backend::Cell;

/// Ranks run one build, so this travels as its bytes. After a `start` comes the flame's XML.
struct Canvas::Order {
  enum class Step : std::uint8_t { room, start, play, gather, finish } step;
  std::size_t bytes = 0;
  Region window{};
  int stretches = 0;
  Region pixels{};
  film::Steering steering{};
  double from = 0, to = 0;
  std::uint64_t seed = 0;
  Precision precision{};
  Plot plot{};
  bool y_up = false;
};

Canvas::Canvas(backend::Device& device, const RenderOptions& options) : device_(device), options_(options) {
  if (options_.team && options_.team->size() == 1) options_.team = nullptr;
}

void Canvas::announce(Order order, const Flame* flame) const {
  if (!is_shared() || !leads()) return;
  order.seed = options_.seed;
  order.precision = options_.precision;
  order.plot = options_.plot;
  order.y_up = options_.y_up;
  std::string message(reinterpret_cast<const char*>(&order), sizeof order);
  if (flame) {
    // Without what it only keeps, such as unknown variations.
    const Flame drawn = shareable(*flame);
    message += to_xml({&drawn, 1}, "flambeau").xml;
  }
  options_.team->broadcast(message);
}

void Canvas::follow() {
  for (std::string message;;) {
    options_.team->broadcast(message);
    Order order{};
    if (message.size() < sizeof order) throw Error("the team's leader is not rendering");
    std::memcpy(&order, message.data(), sizeof order);
    options_.seed = order.seed;
    options_.precision = order.precision;
    options_.plot = order.plot;
    options_.y_up = order.y_up;
    switch (order.step) {
      case Order::Step::room: room(order.bytes); break;
      case Order::Step::start: {
        const Entry entry = parse(message.substr(sizeof order), "the leader's flame").front();
        if (!entry.flame) throw Error(entry.error);
        aim({order.pixels, order.steering});
        start(*entry.flame, order.window, order.bytes, order.stretches);
        break;
      }
      case Order::Step::play: play(order.from, order.to, [](double) {}); break;
      case Order::Step::gather: gather(); break;
      case Order::Step::finish: return;
    }
  }
}

std::size_t Canvas::room(std::size_t bytes) {
  if (!is_shared()) return device_.room(bytes);
  announce({.step = Order::Step::room, .bytes = bytes});
  Team& team = *options_.team;
  std::vector<std::uint64_t> rooms(team.size());
  rooms[team.rank()] = device_.room(bytes * team.sharers()) / team.sharers();
  team.sum(rooms);
  return *std::min_element(rooms.begin(), rooms.end());
}

void Canvas::begin(const Flame& flame, Region window) {
  if (flame.solid && flame != flame_) shadows_ = {};
  flame_ = flame;
  window_ = window;
  layout_ = job_ ? job_->layout : layout_of(window);
  gathered_ = true;
  exposure_ = job_ ? exposure({job_->iterations()}) : develop::Exposure{};
  denoise_ = options_.denoise;
  recipe_.emplace(flame, exposure_, options_.format, develop::Circumstances{options_.y_up, {}, denoise_});
  const Stopwatch compiling;
  device_.prepare(job_ ? std::span(job_->passes) : std::span<backend::Pass>(), *recipe_, layout_);
  stats_.compile_seconds += compiling.seconds();
  // It has no shadows yet.
  if (flame.solid) recipe_.reset();
  const Stopwatch clearing;
  device_.clear(layout_);
  stats_.iterate_seconds += clearing.seconds();
}

const Course& Canvas::course(const Flame& flame, const Aim& at, int stretches) {
  if (course_ && course_->first == at && flame == flame_) return course_->second;
  const Stopwatch clock;
  course_.emplace(at, stretches > 0 ? course_for(flame, options_, Job(flame, options_), at, device_.info())
                                    : course_for(flame, options_, *job_, at, device_.info()));
  stats_.iterate_seconds += clock.seconds();
  return course_->second;
}

void Canvas::start(const Flame& flame, Region window, std::size_t spare_bytes, int stretches) {
  job_.emplace(flame, options_, window, stretches);
  const Aim at = aim_.value_or(Aim{develop::whole_picture(flame)});
  const auto& [steering, guides] = course(flame, at, stretches);
  announce({Order::Step::start, spare_bytes, window, stretches, at.pixels, steering}, &flame);
  if (steering.worth > 0) job_->steer(flame, steering, guides);
  stats_.steered = steering.worth > 0;
  for (backend::Pass& pass : job_->passes) pass.run.spare_bytes = spare_bytes;
  stats_.precision = job_->precision;
  spare_bytes_ = spare_bytes;
  begin(flame, window);
}

void Canvas::start_without_orbits(const Flame& flame, Region window, std::size_t spare_bytes) {
  job_.reset();
  course_.reset();
  spare_bytes_ = spare_bytes;
  begin(flame, window);
}

Count Canvas::play(double from, double to, const Progress& progress) {
  announce({.step = Order::Step::play, .from = from, .to = to});
  const Stopwatch clock;
  job_->choose(from, to);
  const std::uint64_t iterations = job_->iterations();
  std::array<std::uint64_t, 2> sums{};
  auto& [plotted, restarts] = sums;
  double done = 0;
  for (backend::Pass& pass : job_->passes) {
    backend::Run& run = pass.run;
    if (run.orbits == 0) continue;
    const double share = static_cast<double>(run.orbits * run.length) / static_cast<double>(iterations);
    if (const Team* team = options_.team) {
      const auto before = [&, all = run.orbits](int rank) {
        return all / team->size() * rank + std::min<std::uint64_t>(rank, all % team->size());
      };
      run.first_orbit += before(team->rank());
      run.orbits = before(team->rank() + 1) - before(team->rank());
    }
    run.progress = part_of(progress, done, done + share);
    const backend::Tally tally = device_.iterate(pass);
    plotted += tally.plotted;
    restarts += tally.restarts;
    done += share;
  }
  if (is_shared()) options_.team->sum(sums);
  gathered_ = !is_shared();
  stats_.iterations += iterations;
  stats_.samples_plotted += plotted;
  stats_.iterate_seconds += clock.seconds();
  return {iterations, restarts};
}

void Canvas::gather() {
  if (gathered_) return;
  announce({.step = Order::Step::gather});
  const Stopwatch clock;
  std::vector<Cell> cells(strip_cells());
  for (int strip = 0; strip < strips(); ++strip) {
    device_.read(strip * cells.size(), cells);
    gather_cells(*options_.team, film::fold_of(flame_), cells);
    if (leads()) device_.write(strip * cells.size(), cells);
  }
  if (!leads()) device_.clear(layout_);
  gathered_ = true;
  stats_.iterate_seconds += clock.seconds();
}

int Canvas::strips() const { return static_cast<int>(layout_.size() / strip_cells()); }

std::size_t Canvas::strip_cells() const { return backend::Layout(layout_.width(), 1).size(); }

void Canvas::read(int strip, std::span<Cell> cells) {
  gather();
  device_.read(strip * strip_cells(), cells);
}

void Canvas::write(int strip, std::span<const Cell> cells) {
  gather();
  device_.write(strip * strip_cells(), cells);
}

develop::Recipe Canvas::recipe_for(const Flame& flame, const develop::Exposure& exposure, PixelFormat format,
                                   bool denoise, const std::function<void()>& between) {
  return {flame,
          exposure,
          format,
          {options_.y_up, shadows_.cast(device_, flame, exposure.iterations, options_.precision, spare_bytes_, between),
           denoise}};
}

Image Canvas::develop(Region pixels, const develop::Exposure& exposure, PixelFormat format, bool denoise,
                      const std::function<void()>& between) {
  gather();
  const Stopwatch clock;
  if (!recipe_ || exposure != exposure_ || format != recipe_->format || denoise != denoise_)
    recipe_ = recipe_for(flame_, exposure, format, denoise, between);
  denoise_ = denoise;
  exposure_ = exposure;
  recipe_->aim(pixels, window_);
  Image image = device_.develop(*recipe_);
  stats_.develop_seconds += clock.seconds();
  return image;
}

RenderStats Canvas::finish() {
  announce({.step = Order::Step::finish});
  const std::string id = device_.info().id;
  stats_.device = id.substr(0, id.find(':'));
  return stats_;
}

}  // namespace flambeau::render
