// Random flames, from fixed seeds, through the writer and the reader.

#include <algorithm>
#include <cmath>
#include <random>

#include "flambeau/variations.hpp"
#include "flame/address.hpp"
#include "format/samples.hpp"

namespace flambeau::test {
namespace {

class Maker {
 public:
  explicit Maker(unsigned seed) : random_(seed) {}

  Flame flame() {
    Flame flame{text(), real(), 1 + below(4000), 1 + below(4000), 1 + 1000 * unit(), 1 + below(4)};
    for (int count = below(4) == 0 ? 3 : 1; count > 0; --count) flame.layers.push_back(layer());
    flame.camera = {real(), real(), 1 + unit(), 3 * unit() - 2, real(), real(), real(), real(), real(), real(), real()};
    flame.filter = {pick<FilterShape>(14), unit(), pick<Filter::Style>(3)};
    flame.estimator = {9 * unit(), unit(), 0.1 + unit()};
    flame.tone = {unit(), 1 + unit(), unit(), real(), real(), unit(), 1 + unit(), 1 + unit(), flip(), color()};
    for (Curve& curve : flame.tone.curves) {
      if (flip()) curve = {Curve::Kind::spline, {{0, unit()}, {unit(), unit()}, {1, unit()}}};
      if (below(4) == 0)
        curve = {Curve::Kind::bezier, {{0, 0}, {unit(), unit(), unit()}, {unit(), unit(), unit()}, {1, 1}}};
    }
    flame.opacity_rule = pick<OpacityRule>(3);
    flame.orbits = {1 + below(100000), below(100), unit(), flip() ? 1 + 1e12 * unit() : INFINITY};
    flame.shutter = {1 + below(2000), 2 * unit(), pick<Shutter::Shape>(3), real()};
    flame.interpolation = {flip(), pick<Interpolation::Affines>(4), pick<Interpolation::Colors>(4), unit()};
    if (flip()) flame.pace = {3 * unit(), unit(), flip(), below(3), unit(), flip(), flip(), unit()};
    while (flip()) add_motion(flame);
    if (flip()) flame.extras = {{{"nick", text()}}, {"<edit a=\"1\"/>"}};
    return flame;
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool flip() { return below(2) == 0; }
  double unit() { return std::generate_canonical<double, 53>(random_); }
  double real() { return below(4) == 0 ? below(3) - 1 : (2 * unit() - 1) * std::pow(10, below(12) - 8); }
  template <class Enum>
  Enum pick(int count) {
    return static_cast<Enum>(below(count));
  }
  Color color() { return {unit(), unit(), unit(), flip() ? 1 : unit()}; }
  Affine affine() { return {real(), real(), real(), real(), real(), real()}; }

  std::string text() {
    static const Strings pieces{"a",  " ",  "&",     "<flame ",  "\"",           "'",   "=", "/>",
                                "\n", "\r", "&amp;", "\xC2\xA0", "\xE2\x82\xAC", "<!--"};
    std::string result;
    for (int count = below(6); count > 0; --count) result += pieces[below(pieces.size())];
    return result;
  }

  Variation variation() {
    static const std::vector<VariationInfo> all = list_variations();
    const VariationInfo& info = all[below(all.size())];
    // One that exists in a single stage has it in its name.
    const Stage stage = info.name.starts_with("post_") ? Stage::post : pick<Stage>(3);
    Variation result{info.name, real(), {}, stage, pick<Flavor>(3), below(8) == 0};
    for (const ParameterInfo& parameter : info.parameters) {
      if (below(4) != 0) result.parameters[parameter.name] = real();
    }
    return result;
  }

  void add_motion(Flame& flame) {
    const Address place{Address::Owner::xforms, 0, static_cast<std::size_t>(below(flame.layers[0].xforms.size()))};
    const Xform& xform = *xform_at(flame, place);
    Strings paths = variation_paths(xform);
    for (std::size_t i = 0; i < xform.variations.size(); ++i) {
      for (const auto& parameter : xform.variations[i].parameters) paths.push_back(paths[i] + "." + parameter.first);
    }
    paths.insert(paths.end(), {"weight", "color", "direct_color", "affine.c", "post.f"});
    Track track{.action = Track::Action::add, .clock = Track::Clock::turns, .frequency = real(), .offset = real()};
    track.source = static_cast<Track::Source>(1 + below(4));
    for (int count = 1 + below(4); count > 0; --count) {
      track.path = below(4) == 0 ? "center_x" : path_of(place) + paths[below(paths.size())];
      track.amount = 1 + unit();
      flame.tracks.push_back(track);
    }
  }

  Xform xform() {
    Xform result{text(), 0.01 + unit(), affine(), flip() ? affine() : Affine{}, {}, unit(), real(), unit(), unit(),
                 {},     flip()};
    for (int count = below(5); count > 0; --count) result.variations.push_back(variation());
    if (!result.variations.empty() && below(4) == 0) result.variations.push_back(result.variations.front());
    for (int count = below(4); count > 0; --count) result.xaos.push_back(below(3));
    result.circles = below(4) == 0;
    if (below(4) == 0) result.dormant.emplace_back(variation()).weight = 0;
    return result;
  }

  Layer layer() {
    Layer result{.weight = flip() ? 1 : unit(), .density = flip() ? 1 : 0.1 + unit()};
    for (int count = 1 + below(3); count > 0; --count) result.xforms.push_back(xform());
    for (int count = below(3); count > 0; --count) result.finals.push_back(xform());
    result.name = text();
    result.palette = {{}, pick<Palette::Mode>(2), pick<Palette::Span>(2)};
    for (int count = 1 + below(5); count > 0; --count) result.palette.colors.push_back(color());
    return result;
  }

  std::mt19937_64 random_;
};

TEST(RoundTrip, AnyFlameReadsBackEqual) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    const Flame flame = Maker(seed).flame();
    const std::string xml = to_xml({&flame, 1}).xml;
    ASSERT_EQ(flame_of(xml), flame) << "seed " << seed << '\n' << xml;
  }
}

TEST(RoundTrip, AFlameOfAnotherDialectReadsBackEqualFromThatDialect) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    for (const std::string dialect : {"flam3", "fractorium", "apophysis7x", "apophysis"}) {
      Flame random = Maker(seed).flame();
      // Other programs' readers multiply by alpha, which cannot be undone to the last bit.
      for (Color& color : random.layers[0].palette.colors) color.a = 1;
      const Entry entry = entry_of(to_xml({&random, 1}, dialect).xml);
      ASSERT_EQ(entry.error, "") << dialect << ", seed " << seed;
      EXPECT_EQ(entry.dialect, dialect);
      EXPECT_EQ(entry.unsupported, Strings{}) << dialect << ", seed " << seed;
      const Flame theirs = entry.flame.value_or(Flame{});
      const Flame again = flame_of(to_xml({&theirs, 1}, dialect).xml);
      ASSERT_EQ(again, theirs) << dialect << ", seed " << seed;
    }
  }
}

TEST(RoundTrip, EveryParameterOfEveryVariationSurvivesEveryDialect) {
  Flame flame = flame_of(flame_xml(fractorium));
  for (const VariationInfo& info : list_variations()) {
    if (info.parameters.empty()) continue;
    Variation variation{.name = info.name, .stage = info.name.starts_with("post_") ? Stage::post : Stage::regular};
    for (const ParameterInfo& parameter : info.parameters)
      variation.parameters[parameter.name] = 100.0 + variation.parameters.size();
    flame.layers[0].xforms[0].variations = {variation};
    for (const std::string dialect : {"fractorium", "apophysis7x", "flambeau"}) {
      const Flame again = flame_of(to_xml({&flame, 1}, dialect).xml);
      EXPECT_EQ(again.layers[0].xforms[0].variations.at(0).parameters, variation.parameters)
          << info.name << " in " << dialect;
    }
  }
}

}  // namespace
}  // namespace flambeau::test
