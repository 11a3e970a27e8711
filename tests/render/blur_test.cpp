#include <cmath>
#include <numbers>
#include <set>

#include "backend/gpu/cuda/queue.hpp"
#include "backend/gpu/walk.hpp"
#include "flambeau/timeline.hpp"
#include "flambeau/tracks.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

using Motion = std::function<Flame(double)>;

class Blur : public OnDevice {
 protected:
  Counted blurred(const Motion& motion) { return count(motion(0), {.motion = motion}); }
};

/// Sixteen cells to a unit, and no margin.
Flame dot(double x, double y, Shutter shutter) {
  Flame flame = flame_of({dot_at(x + 0.01, y + 0.01)});
  flame.filter.radius = 0;
  flame.shutter = shutter;
  return flame;
}

/// The share of a channel's total that one cell has, counted from the middle.
double share_at(const Counted& counted, int x, int y, int channel = 3) {
  return static_cast<double>(counted.cells[counted.layout(32 + x, 24 + y)].channels[channel]) / counted.total(channel);
}

/// The busy flame, turning by so many degrees a frame.
Motion turning(double degrees, double frame) {
  return [=](double time) {
    Flame flame = busy_flame();
    flame.shutter = {.samples = 64, .width = 1};
    const double angle = (frame + time) * degrees * std::numbers::pi / 180, c = std::cos(angle), s = std::sin(angle);
    for (Xform& xform : flame.layers[0].xforms) {
      const Affine m = xform.affine;
      xform.affine = {c * m.a + s * m.c, c * m.b + s * m.d, c * m.c - s * m.a, c * m.d - s * m.b, m.e, m.f};
    }
    return flame;
  };
}

TEST_P(Blur, EachMomentHasTheShareThatItsFilterGives) {
  using Shape = Shutter::Shape;
  const auto gauss = [](double x) { return std::exp(-2 * x * x); };
  const std::vector<std::pair<Shutter, std::array<double, 4>>> cases{
      {{4, 1.5, Shape::box}, {1, 1, 1, 1}},
      {{4, 1.5, Shape::gaussian}, {gauss(1.5), gauss(0.75), 1, gauss(0.75)}},
      {{4, 1.5, Shape::exponential, 2}, {1, 4, 9, 16}},
      {{4, 1.5, Shape::exponential, -1}, {4, 3, 2, 1}}};
  for (const auto& [shutter, weights] : cases) {
    const Counted counted = blurred([s = shutter](double time) { return dot(time, 0, s); });
    for (int i = 0; i < 4; ++i) {
      const double expected = weights[i] / (weights[0] + weights[1] + weights[2] + weights[3]);
      EXPECT_NEAR(share_at(counted, 8 * i - 12, 0), expected, shutter.shape == Shape::box ? 1e-12 : 0.002) << i;
    }
  }
}

TEST_P(Blur, ADiscStaysRoundThroughAWholeTurn) {
  const Counted counted = blurred([](double time) {
    const double angle = 2 * std::numbers::pi * time;
    Flame flame = dot(1.25 * std::cos(angle), 1.25 * std::sin(angle), {.samples = 500, .width = 1});
    flame.orbits.length = 50;
    return flame;
  });
  std::array<double, 4> quarters{};
  for (int y = -24; y < 24; ++y) {
    for (int x = -32; x < 32; ++x) {
      if (std::abs(std::hypot(x + 0.34, y + 0.34) - 20) < 0.75)
        quarters[2 * (y < 0) + (x < 0)] += share_at(counted, x, y);
    }
  }
  EXPECT_NEAR(quarters[0] + quarters[1] + quarters[2] + quarters[3], 1, 1e-9);
  for (const double quarter : quarters) EXPECT_NEAR(quarter, 0.25, 0.01);
}

TEST_P(Blur, JumpsAndColoursKeepTheirMoments) {
  const Counted counted = blurred([](double time) {
    Flame flame = dot(time < 0.2 ? -1 : 1, 0, {.samples = 10, .width = 1});
    if (time >= 0.2) {
      flame.layers[0].palette.colors[0] = {0, 1, 0};
      flame.layers[0].weight = 2;
    }
    return flame;
  });
  EXPECT_NEAR(share_at(counted, -16, 0), 0.7 / (0.7 + 2 * 0.3), 0.002);
  EXPECT_EQ(share_at(counted, -16, 0, 0), 1);
  EXPECT_EQ(share_at(counted, 16, 0, 1), 1);
  EXPECT_NEAR(counted.total(1) / counted.total(0), 2 * 0.3 / 0.7, 0.01);
}

TEST_P(Blur, AMovingProgramPlaysWhatStillOnesWould) {
  const Motion motion = [](double time) {
    Flame flame = turning(4, 0)(time);
    flame.shutter.samples = 4;
    flame.camera.center_x = 0.2 * time;
    flame.resize(40, 30);
    flame.supersample = 1;
    flame.quality = 1000;
    return flame;
  };
  ASSERT_EQ(render::Job(motion(0), {.motion = motion}).passes.size(), 1U);
  const Counted together = blurred(motion);
  std::vector<double> apart(together.cells.size()), middle = apart;
  const auto add = [&](std::vector<double>& sums, double time, double share) {
    const Counted still = count(motion(time), {.seed = 9});
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += share * static_cast<double>(still.cells[i].channels[3]);
  };
  for (const double time : {-0.5, -1.0 / 6, 1.0 / 6, 0.5}) add(apart, time, 0.25);
  add(middle, 0, 1);
  const auto distance = [&](const std::vector<double>& sums) {
    double total = 0;
    for (std::size_t i = 0; i < sums.size(); ++i)
      total += std::abs(sums[i] - static_cast<double>(together.cells[i].channels[3]));
    return total / together.total();
  };
  EXPECT_LT(distance(apart), 0.03);
  EXPECT_GT(distance(middle), 0.06);
}

TEST_P(Blur, AVariationWithoutWeightIsSkippedAtItsPole) {
  for (const std::string name : {"log", "hyperbolic", "cosine"}) {
    const Motion motion = [&](double time) {
      Flame flame = dot(0, 0, {.samples = 4, .width = 1});
      Xform& xform = flame.layers[0].xforms[0];
      xform.affine = {0, 0, 0, 0, 0, name == "cosine" ? 1e3 : 0};
      xform.post = {0, 0, 0, 0, 0.01, 0.01};
      xform.variations.push_back({.name = name, .weight = 0, .flavor = Flavor::flam3});
      xform.color = 0.5 + time / 100;
      return flame;
    };
    EXPECT_EQ(share_at(count(motion(0)), 0, 0), 1) << name;
    EXPECT_EQ(share_at(blurred(motion), 0, 0), 1) << name;
  }
}

TEST_P(Blur, AConstantNearItsPoleKeepsItsMomentsInFewPasses) {
  // The variation multiplies by 1 / scale, which draws a streak from 0.1 out to 1.9, and then far off the picture.
  const auto scale_at = [](double time) { return 0.501 - time; };
  const Motion motion = [&](double time) {
    Flame flame = dot(0.09, 0, {.samples = 1000, .width = 1});
    flame.orbits.length = 20;
    flame.layers[0].xforms[0].variations = {{.name = "shrink",
                                             .parameters = {{"scale", scale_at(time)}},
                                             .formula = "param scale = 1; k = 1 / scale; return k * x, k * y"}};
    return flame;
  };
  EXPECT_LE(render::Job(motion(0), {.motion = motion}).passes.size(), 8U);
  const Counted counted = blurred(motion);
  const auto moments_before = [&](int column) {
    int count = 0;
    for (int i = 0; i < 1000; ++i) count += 16 * 0.1 / scale_at(i / 999.0 - 0.5) < column ? 1 : 0;
    return count;
  };
  double seen = 0;
  for (int column = 0; column < 32; ++column) {
    for (int y = -24; y < 24; ++y) seen += share_at(counted, column, y);
    EXPECT_NEAR(seen, 1.0 * moments_before(column + 1) / moments_before(32), 0.02) << column;
  }
}

FLAMBEAU_ON_EVERY_DEVICE(Blur);

TEST(BlurredKey, CostsOneMorePassWhereverItFallsInTheShutter) {
  for (const double key : {-0.48, -0.31, 0.0, 0.123, 0.47}) {
    for (const double jump : {0.0, 0.5}) {
      const Motion motion = [=](double time) {
        return dot(time < key ? time - key : 3 * (key - time) + jump, 0, {.samples = 1000, .width = 1});
      };
      EXPECT_EQ(render::Job(motion(0), {.motion = motion}).passes.size(), 2U) << key << ' ' << jump;
    }
  }
}

TEST(BlurredLoop, HasOnePassAndOneKernelInEveryFrame) {
  std::set<std::string> kernels;
  for (int frame = 0; frame < 60; frame += 5) {
    const render::Job job(busy_flame(), {.motion = turning(6, frame)});
    ASSERT_EQ(job.passes.size(), 1U);
    kernels.insert(gpu::Walk::texts(job.passes[0], job.layout, cuda::limits_of(hopper), cuda::dialect()).front());
  }
  EXPECT_EQ(kernels.size(), 1U);
}

TEST(BlurredLoop, IsNotDividedByAFractionInFixedPoint) {
  const Motion motion = [](double time) {
    Flame flame = dot(0, 0, {.samples = 100, .width = 1});
    Variation tile;
    tile.name = "hypertile2";
    tile.parameters["p"] = 3.4 + 0.01 * time;
    flame.layers[0].xforms[0].variations = {tile};
    return flame;
  };
  EXPECT_EQ(render::Job(motion(0), {.motion = motion}).passes.size(), 1U);
}

TEST(BlurredLoop, IsTheSameAtAnyThreadCountAndInBands) {
  const Motion motion = turning(6, 1);
  const Rendering banded = Renderer("cpu", 3).render(motion(0), {.memory_limit = 3'000'000, .motion = motion});
  EXPECT_GT(banded.stats.bands, 1);
  EXPECT_EQ(banded.image, Renderer("cpu", 1).render(motion(0), {.motion = motion}).image);
}

TEST(BlurOfCurves, TakesOnePassAndOneMoreForAKey) {
  for (const auto& [curve, most] : std::map<std::string, std::size_t>{{"zoom=0:0,2:4", 1},
                                                                      {"rotate=0:0,hold,1:90", 1},
                                                                      {"xforms.0.weight=0:1,hold,1.005:9", 1},
                                                                      {"rotate=saw(90,0.5)", 1},
                                                                      {"rotate=0:0,1:90,2:0", 2},
                                                                      {"xforms.0.swirl=1:0,2:1", 2}}) {
    Flame flame = busy_flame();
    add_track(flame, parse_track(curve));
    const Timeline timeline(Animation::keyframes({flame}));
    EXPECT_LE(render::Job(timeline.frame(30), {.motion = timeline.motion(30)}).passes.size(), most) << curve;
  }
}

}  // namespace
}  // namespace flambeau::testing
