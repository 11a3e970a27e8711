#include "flambeau/breed.hpp"

#include <algorithm>
#include <future>
#include <set>

#include "breed/changes.hpp"
#include "breed/families.hpp"
#include "breed/judge.hpp"
#include "breed/palettes.hpp"
#include "flambeau/edit.hpp"
#include "flambeau/file.hpp"
#include "samples.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

std::set<std::string> names_in(const Flame& flame) {
  std::set<std::string> names;
  for (const auto& xforms : {flame.layers[0].xforms, flame.layers[0].finals}) {
    for (const Xform& xform : xforms) {
      for (const Variation& variation : xform.variations) names.insert(variation.name);
    }
  }
  return names;
}

TEST(Mutations, KeepLinkedXformsTogether) {
  Flame parent = gasket();
  link_xform(parent, 0, link_xform(parent, 0, 0, Side::after), Side::after);
  for (const char* method : {"add_xform", "add_symmetry"}) {
    const Flame child = mutate(parent, 1, {.method = method, .tries = 1}).flame;
    EXPECT_GT(child.layers[0].xforms.size(), 5U);
    EXPECT_EQ(chains_of(child.layers[0]).front(), (Indices{0, 3, 4})) << method;
  }
  const BreedOptions middle{.method = "delete_xform", .tries = 1, .kept = {"xforms.0", "xforms.1", "xforms.2"}};
  EXPECT_EQ(chains_of(mutate(parent, 1, middle).flame.layers[0]).front(), (Indices{0, 3}));
}

TEST(Dice, ThrowTheSameNumbersEverywhere) {
  // SplitMix64's published first outputs for a state of 0 and, from the first of them, ours.
  EXPECT_EQ(backend::stream_start(0, 0), 0xE220A8397B1DCDAFU);
  breed::Dice dice(0);
  EXPECT_EQ(dice.bits(), 0xA706DD2F4D197E6FU);
  std::array<int, 3> counts{};
  for (int i = 0; i < 3000; ++i) ++counts.at(dice.whole(-1, 1) + 1);
  for (const int count : counts) EXPECT_NEAR(count, 1000, 100);
}

TEST(Random, IsOfTheFamilyThatIsAskedFor) {
  for (const std::string& family : flame_families())
    EXPECT_EQ(random_flame(1, 64, 48, {.tries = 1, .family = family}).origin, family);
  EXPECT_THROW(random_flame(1, 64, 48, {.family = "julien"}), Error);
  EXPECT_THROW(random_flame(1, 64, 48, {.variations = {"linear"}, .family = "gnarl"}), Error);
}

TEST(Mutate, LeavesWhatIsKept) {
  Flame parent = random_flame(3, 64, 48, {.symmetry = 1, .tries = 1, .family = "julian"}).flame;
  parent.layers[0].finals = {{.variations = {Variation{.name = "eyefish"}}}};
  const Layer& own = parent.layers[0];
  int changed = 0;
  for (const breed::Method& method : breed::mutations()) {
    BreedOptions options{.method = method.name, .tries = 1, .kept = {"xforms.1", "finals.0", "camera"}};
    if (options.method != "color_palette") options.kept.emplace_back("palette");
    for (int seed = 0; seed < 3; ++seed) {
      const Flame child = mutate(parent, seed, options).flame;
      const Layer& layer = child.layers[0];
      EXPECT_EQ(std::ranges::count(layer.xforms, own.xforms[1]), 1) << method.name;
      EXPECT_EQ(layer.finals, own.finals) << method.name;
      EXPECT_EQ(child.camera, parent.camera) << method.name;
      EXPECT_EQ(layer.palette == own.palette, options.method != "color_palette");
      changed += layer == own ? 0 : 1;
    }
  }
  EXPECT_GE(changed, 20);
  for (const char* part : {"xforms.99", "xforms", "xforms.0.weight", "gamma"})
    EXPECT_THROW(mutate(parent, 0, {.kept = {part}}), Error) << part;
  EXPECT_THROW(mutate(parent, 0, {.method = "color_palette", .kept = {"palette"}}), Error);
  EXPECT_THROW(cross(parent, parent, 0, {.kept = {"palette"}}), Error);
}

TEST(Random, OneSeedGivesOneFlameOnAnyThread) {
  const auto breed = [](std::uint64_t seed) { return random_flame(seed, 300, 200, {.tries = 1}).flame; };
  auto elsewhere = std::async(std::launch::async, breed, 5);
  const Flame flame = breed(5);
  EXPECT_EQ(flame, elsewhere.get());
  EXPECT_NE(flame.layers, breed(6).layers);
  EXPECT_EQ(std::pair(flame.width, flame.height), std::pair(300, 200));
  EXPECT_EQ(parse(to_xml(std::array{flame}).xml, "saved").at(0).flame, flame);
}

TEST(Random, FindsAFlameThatPasses) {
  const Bred bred = random_flame(1, 400, 300);
  EXPECT_FALSE(bred.dull);
  EXPECT_GE(breed::margin(breed::Judge().marks(bred.flame), breed::usual_bar()), 1);
}

TEST(Random, SaysWhenNothingPasses) {
  const Bred bred = random_flame(1, 400, 300, {.variations = {"linear"}, .most_xforms = 1, .tries = 2});
  EXPECT_TRUE(bred.dull);
  EXPECT_EQ(bred.flame.layers.at(0).xforms.size(), 1U);
}

TEST(Random, EveryFamilyIsValidAndNamesRealParameters) {
  const breed::Pool pool({});
  breed::Dice dice(1);
  for (const breed::Family& family : breed::families()) {
    for (int i = 0; i < 8; ++i) {
      Flame flame{.layers = {family.build(pool, dice)}};
      flame.layers[0].palette.colors = {{1, 1, 1}};
      breed::spread_colors(flame.layers[0].xforms, dice);
      const Entry entry = parse(to_xml(std::array{flame}, "flambeau").xml, family.name).at(0);
      EXPECT_EQ(entry.flame, flame) << family.name << entry.error;
    }
  }
}

TEST(Random, KeepsToTheVariationsAndTheLimitOnXforms) {
  const BreedOptions options{
      .variations = {"Swirl", "spherical", "hexes", "linear"}, .excluded = {"linear"}, .most_xforms = 2, .tries = 1};
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Flame flame = random_flame(seed, 64, 64, options).flame;
    EXPECT_TRUE(std::ranges::includes(std::set<std::string>{"hexes", "spherical", "swirl"}, names_in(flame)));
    EXPECT_LE(flame.layers[0].xforms.size(), 2U);
  }
}

TEST(Random, Flam3sVariationsMeanWhatTheyDoInItsFiles) {
  ASSERT_EQ(flam3_variations().size(), 99U);
  const breed::Pool pool({.variations = flam3_variations()});
  EXPECT_TRUE(pool.allows(Variation{.name = "gaussian_blur", .stage = Stage::pre}));
  EXPECT_TRUE(pool.allows(Variation{"Mobius"}));
  EXPECT_FALSE(pool.allows(Variation{"hypertile1"}));
  EXPECT_FALSE(pool.allows(Variation{.name = "swirl", .stage = Stage::post}));
}

TEST(Random, LeavesPresetsAlone) {
  for (const char* name : {"yplot2d_wf", "knots3D", "lsystem_js", "lsystem3D_js", "brush_stroke_wf"})
    EXPECT_TRUE(names_in(random_flame(1, 32, 32, {.variations = {name}, .tries = 2}).flame).contains(name));
}

TEST(Random, HasTheSymmetryAskedFor) {
  const Flame flame = random_flame(3, 64, 64, {.most_xforms = 7, .symmetry = -4, .tries = 1}).flame;
  const std::vector<Xform>& xforms = flame.layers[0].xforms;
  EXPECT_LE(xforms.size(), 7U);
  EXPECT_EQ(std::ranges::count(xforms, 0.0, &Xform::color_speed), 4);
  EXPECT_EQ(xforms[xforms.size() - 4].affine, Affine{.a = -1});
}

/// The sample's layer after one method, without judging.
Layer changed(std::span<const breed::Method> methods, const std::string& name, const BreedOptions& options = {}) {
  Flame child = gasket(), mate = gasket("spherical");
  mate.layers[0].xforms[0].xaos = {1, 0};
  breed::Dice dice(2);
  std::ranges::find(methods, name, &breed::Method::name)->apply(child, {options, breed::Pool(options), dice, &mate});
  child.validate();
  return child.layers[0];
}

TEST(Mutation, EachMethodChangesWhatItNames) {
  const Layer parent = gasket().layers[0];
  const auto by = [](const std::string& name) {
    return changed(breed::mutations(), name, {.variations = {"swirl"}, .symmetry = 3});
  };
  const auto differing = [&](const Layer& child, auto part) {
    int count = 0;
    for (std::size_t i = 0; i < 3; ++i) count += child.xforms[i].*part != parent.xforms[i].*part ? 1 : 0;
    return count;
  };
  EXPECT_EQ(differing(by("all_vars"), &Xform::variations), 3);
  EXPECT_EQ(differing(by("all_vars"), &Xform::affine), 0);
  EXPECT_EQ(differing(by("all_coefs"), &Xform::affine), 3);
  EXPECT_EQ(differing(by("one_xform"), &Xform::affine), 1);
  EXPECT_GT(differing(by("post_xforms"), &Xform::post), 0);
  EXPECT_NE(by("color_palette").palette, parent.palette);
  EXPECT_EQ(by("add_symmetry").xforms.size(), 5U);
  EXPECT_EQ(by("delete_xform").xforms.size(), 2U);
  EXPECT_EQ(by("add_xform").xforms.at(3).variations[0].name, "swirl");
  EXPECT_EQ(by("final_xform").finals.at(0).variations[0].name, "swirl");
}

TEST(Mutation, AChildIsLikeItsParentButNotTheSame) {
  const Flame parent = gasket();
  const BreedOptions options{.method = "all_coefs", .tries = 3, .strength = 0.1};
  const Bred child = mutate(parent, 1, options);
  EXPECT_EQ(child.origin, "all_coefs");
  EXPECT_FALSE(child.dull);
  EXPECT_EQ(child.flame.quality, parent.quality);
  breed::Judge judge;
  const double difference = breed::difference(judge.marks(parent), judge.marks(child.flame));
  EXPECT_GT(difference, 0.04);
  EXPECT_LT(difference, 0.8);
}

TEST(Mutation, OneThatCannotBeMadeIsCalledDull) {
  const Bred child = mutate(gasket(), 1, {.method = "add_xform", .most_xforms = 3, .tries = 1});
  EXPECT_TRUE(child.dull);
  EXPECT_EQ(child.flame, gasket());
}

TEST(Cross, TakesFromBothParents) {
  const Layer both = changed(breed::crossings(), "union");
  ASSERT_EQ(both.xforms.size(), 6U);
  EXPECT_EQ(std::vector(both.xforms[3].xaos.begin() + 3, both.xforms[3].xaos.end()), (std::vector<double>{1, 0, 1}));
  EXPECT_NE(both.xforms[3].post, Affine{});
  for (const char* method : {"union", "interpolate", "alternate"}) {
    const Flame child = cross(gasket(), gasket("spherical"), 1, {.method = method, .tries = 1}).flame;
    EXPECT_EQ(names_in(child), (std::set<std::string>{"linear", "spherical"})) << method;
    EXPECT_EQ(child.width, gasket().width);
  }
  const BreedOptions four{.method = "union", .most_xforms = 4, .tries = 1};
  EXPECT_EQ(cross(gasket(), gasket(), 1, four).flame.layers[0].xforms.size(), 4U);
}

TEST(Breeding, RefusesBadOptionsAndParents) {
  const auto refused = [](const BreedOptions& options, const std::string& cause) {
    return refuses([&] { mutate(gasket(), 0, options); }, cause);
  };
  EXPECT_TRUE(refused({.method = "union"}, "unknown method \"union\"; the choices are all_vars"));
  EXPECT_TRUE(refused({.variations = {"swril"}}, "the nearest is \"swirl\""));
  EXPECT_TRUE(refused({.variations = {"swirl", "pre_blur"}, .excluded = {"swirl"}}, "no variation is left"));
  EXPECT_TRUE(refused({.most_xforms = -1}, "the limit on xforms"));
  EXPECT_TRUE(refused({.most_xforms = 4, .symmetry = 5}, "does not fit in 4 xforms"));
  EXPECT_TRUE(refused({.symmetry = std::numeric_limits<int>::min()}, "does not fit"));
  EXPECT_TRUE(refused({.tries = 0}, "the number of tries"));
  EXPECT_TRUE(refused({.strength = 1.5}, "the strength"));
  EXPECT_TRUE(refuses([] { random_flame(0, 0, 10); }, "the size is 0x10"));
  EXPECT_TRUE(refuses([] { cross(gasket(), {}, 0); }, "there is no xform"));
}

TEST(Palettes, AreSmoothAndDistinct) {
  std::set<std::array<double, 3>> starts;
  for (const std::string& name : palette_names()) {
    const std::vector<Color> colors = named_palette(name);
    ASSERT_EQ(colors.size(), 256U);
    starts.insert({colors[0].r, colors[0].g, colors[0].b});
    double roughest = 0;
    for (std::size_t i = 1; i < colors.size(); ++i)
      roughest = std::max(roughest, std::abs(colors[i].g - colors[i - 1].g));
    EXPECT_LT(roughest, 0.12) << name;
  }
  EXPECT_EQ(starts.size(), palette_names().size());
  EXPECT_NE(named_palette("dusk", 1), named_palette("dusk"));
  EXPECT_EQ(named_palette("dusk", 1), named_palette("dusk", 1));
  EXPECT_TRUE(refuses([] { named_palette("dawn"); }, "they are amethyst, "));
}

}  // namespace
}  // namespace flambeau::test
