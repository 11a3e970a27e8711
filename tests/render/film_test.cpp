// Planes that keep a maximum, and steps that read their neighbours.

#include <barrier>
#include <cstring>
#include <thread>

#include "expr/graph.hpp"
#include "render/fixtures.hpp"
#include "render/gather.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

using film::Fold;
using film::Step;

constexpr film::Planes nearest_first{Fold::maximum, Fold::sum, Fold::sum, Fold::sum};

/// Each pixel is the depth and the palette index of its nearest sample, and how much deeper the cells beside it lie.
film::Film depth_film() {
  using namespace expr;
  namespace at = develop::slot;
  const auto unpack = [] {
    const Int shade = input<Int>(at::shade);
    const Real depth = to_real(input<Int>(at::detail) ^ INT32_MIN) * 0x1p-20;
    output(at::red, select(shade == 0, 0, depth));
    output(at::green, to_real(shade >> 8));
  };
  const auto slope = [] { output(at::blue, input<Real>(at::count) - input<Real>(at::count + 1)); };
  const auto shift = [] { output(at::blue, input<Real>(at::count)); };
  const auto keep = [] {
    for (const int channel : {at::red, at::green, at::blue}) output(channel, input<Real>(channel));
  };
  return {film::Record::depth,
          nearest_first,
          {{Step::Kind::scale, 0, {}, unpack},
           {Step::Kind::map, 1, {{1, 0, at::red}, {0, -1, at::red}}, slope},
           {Step::Kind::map, 2, {{-1, 2, at::blue}}, shift},
           {Step::Kind::filter},
           {Step::Kind::finish, 0, {}, keep}}};
}

Xform dot_at_depth(double x, double z, double color) {
  Xform xform = dot_at(x, 0.01, color);
  xform.variations.push_back({.name = "flatten", .stage = Stage::pre});
  xform.variations.push_back({"ztranslate", z});
  return xform;
}

class Films : public OnDevice {
 protected:
  /// Plays the orbits from `first` to `end` into a new histogram of `window`.
  std::vector<film::Cell> play(const Flame& flame, Region window, std::uint64_t first, std::uint64_t end,
                               Plot plot = Plot::automatic) {
    const program::View view{window, develop::cells_per_unit(flame), false, program::unit_hit(flame), depth_film()};
    device->clear(render::layout_of(window));
    device->iterate({program::Program(flame, flame.layers[0], view),
                     {.plot = plot, .first_orbit = first, .orbits = end - first, .length = 100, .fuse = 10}});
    return cells_of(*device, render::layout_of(window));
  }

  Image picture(const Flame& flame, Region pixels) {
    const Region window = develop::window_around(pixels, 1, depth_film().margin());
    play(flame, window, 0, 500);
    develop::Recipe recipe(flame, depth_film(), {}, {Depth::linear, false});
    recipe.aim(pixels, window);
    return device->develop(recipe);
  }

  static Flame unfiltered(Flame flame) {
    flame.supersample = 1;
    flame.filter.radius = 0;
    return flame;
  }
  static Flame tilted() {
    Flame flame = unfiltered(tall_flame());
    flame.camera.pitch = 0.6;
    return flame;
  }
};

float channel_at(const Image& image, int x, int y, int channel) {
  float value = 0;
  std::memcpy(&value, &image.pixels[sizeof value * (3 * (y * image.width + x) + channel)], sizeof value);
  return value;
}

TEST_P(Films, TheNearestSampleWinsAndStepsReadTheirNeighbours) {
  Flame flame =
      unfiltered(flame_of({dot_at_depth(0.01, -3, 1), dot_at_depth(0.01, 0.5, 0.7), dot_at_depth(0.01, 0.25, 1),
                           dot_at_depth(1.01, -2, 0.4), dot_at_depth(1.01, -4, 1)}));
  flame.layers[0].palette = {.colors = std::vector<Color>(4), .mode = Palette::Mode::step};
  const Image image = picture(flame, develop::whole_picture(flame));
  EXPECT_EQ(channel_at(image, 32, 24, 0), 0.5);
  EXPECT_EQ(channel_at(image, 32, 24, 1), 2);
  EXPECT_EQ(channel_at(image, 48, 24, 0), -2);
  EXPECT_EQ(channel_at(image, 48, 24, 1), 1);
  const std::map<std::pair<int, int>, float> slopes{{{32, 22}, 0.5}, {{33, 23}, -0.5}, {{48, 22}, -2}, {{49, 23}, 2}};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      EXPECT_EQ(channel_at(image, x, y, 2), slopes.contains({x, y}) ? slopes.at({x, y}) : 0) << x << ", " << y;
  }
}

TEST_P(Films, AMaximumDoesNotDependOnOrder) {
  const Region window{0, 0, 60, 200};
  const Counted all{.cells = play(tilted(), window, 0, 3000, Plot::binned)};
  EXPECT_GT(all.total(0), 0);
  EXPECT_TRUE(all.same_cells({.cells = play(tilted(), window, 0, 3000, Plot::direct)}));
  Counted parts{.cells = play(tilted(), window, 1000, 3000)};
  EXPECT_FALSE(all.same_cells(parts));
  film::combine(nearest_first, parts.cells, play(tilted(), window, 0, 1000));
  EXPECT_TRUE(all.same_cells(parts));
}

TEST_P(Films, TheStepsMarginsAreEnoughForABand) {
  const Image whole = picture(tilted(), develop::whole_picture(tilted()));
  EXPECT_NE(channel_at(whole, 30, 100, 2), 0);
  for (const Region band : {Region{0, 90, 60, 7}, Region{25, 70, 9, 60}})
    EXPECT_EQ(picture(tilted(), band), cut(whole, band));
}

FLAMBEAU_ON_EVERY_DEVICE(Films);

/// One of three threads.
class Rank : public Team {
 public:
  struct Table {
    std::barrier<> meeting{3};
    std::array<std::span<std::uint64_t>, 3> values;
  };

  Rank(int rank, Table& table) : rank_(rank), table_(table) {}
  int rank() const override { return rank_; }
  int size() const override { return 3; }
  int sharers() const override { return 3; }
  void broadcast(std::string& /*bytes*/) override {}
  void sum(std::span<std::uint64_t> values) override {
    table_.values[rank_] = values;
    table_.meeting.arrive_and_wait();
    for (std::size_t i = 0; i < values.size() && rank_ == 0; ++i)
      values[i] += table_.values[1][i] + table_.values[2][i];
    table_.meeting.arrive_and_wait();
  }

 private:
  int rank_;
  Table& table_;
};

TEST(Gathering, ATeamFoldsEachPlaneInItsOwnWay) {
  std::array<Counted, 3> ranks{{{.cells = {{{9, 1, 0, 5}}, {{1, 0, 0, 0}}, {{0, 0, 0, 0}}}},
                                {.cells = {{{2, 2, 0, 5}}, {{8, 0, 0, 0}}, {{3, 0, 0, 0}}}},
                                {.cells = {{{4, 4, 0, 5}}, {{6, 0, 0, 0}}, {{7, 0, 1, 0}}}}}};
  Rank::Table table;
  std::vector<std::jthread> threads;
  threads.reserve(ranks.size());
  for (int rank = 0; rank < 3; ++rank) {
    threads.emplace_back([&, rank] {
      Rank team(rank, table);
      render::gather_cells(team, nearest_first, ranks[rank].cells);
    });
  }
  threads.clear();
  EXPECT_TRUE(ranks[0].same_cells({.cells = {{{9, 7, 0, 15}}, {{8, 0, 0, 0}}, {{7, 0, 1, 0}}}}));
}

}  // namespace
}  // namespace flambeau::testing
