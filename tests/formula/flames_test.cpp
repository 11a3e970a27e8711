// Formulas in files, animations and breeding.

#include <algorithm>

#include "flambeau/animation.hpp"
#include "flambeau/breed.hpp"
#include "format/samples.hpp"
#include "formula/samples.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

std::string element(const std::string& name, const std::string& text) {
  return "<formula name=\"" + name + "\">" + text + "</formula>" + two_colors;
}

std::string xml_of(const Flame& flame) { return to_xml({&flame, 1}).xml; }
const std::vector<Variation>& last_variations(const Flame& flame) { return flame.layers[0].xforms.back().variations; }

TEST(Variations, AreValidOnlyWithNamesThatMeanSomething) {
  const auto is_refused = [](const Variation& variation, const std::string& cause) {
    return refuses([&] { gasket_with({variation}).validate(); }, "xform 2: " + cause);
  };
  EXPECT_TRUE(is_refused({"swril"}, "unknown variation \"swril\""));
  EXPECT_TRUE(is_refused({"post_swirl"}, "unknown variation \"post_swirl\"; in place of pre_ or post_, set its stage"));
  EXPECT_TRUE(is_refused({"julian", 1, {{"powr", 3}}}, "julian has no parameter \"powr\"; it has "));
  EXPECT_TRUE(is_refused({"swirl", 1, {{"power", 3}}}, "swirl has no parameter \"power\"; it has none"));
  const Variation own{
      .name = "julian", .parameters = {{"power", 3}}, .formula = "param a = 1; param b = 2; return a, b"};
  EXPECT_TRUE(is_refused(own, "julian has no parameter \"power\"; it has a, b"));
}

TEST(FormulaFiles, AnyDialectMayCarryOne) {
  for (const std::string& version : {flam3, fractorium, apophysis7x, jwildfire}) {
    const Entry entry = entry_of(flame_xml(version, R"(Ripple="2" ripple_count="5" post_ripple="1" ripple_typo="1")",
                                           element("ripple", ripple_text)));
    ASSERT_TRUE(entry.flame) << entry.error;
    EXPECT_EQ(entry.unsupported, Strings{"ripple_typo"});
    std::vector<Variation> list = last_variations(*entry.flame);
    std::erase_if(list, [](const Variation& variation) { return variation.name == "flatten"; });
    ASSERT_EQ(names_in({.variations = list}), "ripple post:ripple");
    EXPECT_EQ(list[0].formula, ripple_text);
    EXPECT_EQ(list[0].parameters, (std::map<std::string, double>{{"count", 5}}));
    EXPECT_EQ(flame_of(xml_of(*entry.flame)), entry.flame);
  }
}

TEST(FormulaFiles, AFormulaAndItsParametersHideBuiltIns) {
  const std::string text = "param zoom = 1\ncoefs = x < y && y > 0\nreturn zoom * coefs, y";
  const Flame flame = flame_of(flame_xml(fractorium, R"(blur="1" blur_zoom="2")", element("blur", text)));
  EXPECT_EQ(last_variations(flame),
            (std::vector<Variation>{{"blur", 1, {{"zoom", 2}}, Stage::regular, {}, false, text}}));
}

TEST(FormulaFiles, NamesThatCouldBeConfusedStillReadBackEqual) {
  Variation ripple = custom("ripple", ripple_text), staged = custom("Swirl", "# <é> &amp; ]]>\r\n\treturn y, x ");
  ripple.parameters["height"] = 0.5;
  staged.stage = Stage::pre;
  Flame flame = gasket_with({ripple,
                             ripple,
                             staged,
                             {"swirl"},
                             {"julian", 1, {{"power", 3}}},
                             custom("swirl", swirl_text),
                             custom("ripple", swirl_text),
                             custom("ripple_height", swirl_text),
                             custom("julian_power", swirl_text),
                             custom("formula1", ripple_text)});
  EXPECT_EQ(flame_of(xml_of(flame)), flame);
  EXPECT_TRUE(contains(xml_of(gasket_with({ripple})), "<formula name=\"ripple\">" + ripple_text + "</formula>"));
  EXPECT_TRUE(contains(xml_of(gasket_with({ripple})), R"( ripple="1" ripple_height="0.5" )"));
}

TEST(FormulaFiles, OtherDialectsReportTheLoss) {
  const Flame flame = gasket_with({{}, custom("swirl", ripple_text)});
  for (const char* dialect : {"flam3", "fractorium", "apophysis"}) {
    const Document document = to_xml({&flame, 1}, dialect);
    EXPECT_EQ(std::ranges::count(document.lost[0], "the custom variation swirl"), 1);
    EXPECT_FALSE(contains(document.xml, "swirl"));
  }
}

TEST(FormulaFiles, FaultsNameTheLineOfTheFile) {
  const auto error_of = [](const std::string& children) { return entry_of(flame_xml("", R"(f="1")", children)).error; };
  EXPECT_EQ(error_of(element("f", "\nreturn x, q")), "test.flame:4: f:2:11: unknown name \"q\"");
  EXPECT_TRUE(contains(error_of(element("f", " ")), "must end with"));
  EXPECT_TRUE(contains(error_of(element("f", "a = x <y; b = x > y")), "write < as &lt;"));
  EXPECT_TRUE(contains(error_of(element("color", swirl_text)), "cannot be called \"color\""));
  EXPECT_TRUE(contains(error_of(element("f", swirl_text) + element("F", ripple_text)), "two different formulas"));
}

TEST(FormulaFiles, OptionsSupplyAndReplaceFormulas) {
  const Scratch folder;
  folder.write("f.txt", ripple_text);
  const ReadOptions options{.formulas = {load_variation(folder / "f.txt")}};
  for (const std::string& children : {two_colors, element("f", swirl_text)}) {
    EXPECT_EQ(last_variations(flame_of(flame_xml("", R"(f="1")", children), options))[0].formula, ripple_text);
  }
  const ReadOptions both{.formulas = {custom("f", swirl_text), custom("f", ripple_text)}};
  EXPECT_TRUE(refuses([&] { entry_of(flame_xml(""), both); }, "two different formulas are called \"f\""));
  folder.write("empty.txt", "");
  EXPECT_TRUE(refuses([&] { load_variation(folder / "empty.txt"); }, "empty.txt:1:1: a formula must end"));
}

TEST(FormulaFlames, AreValidated) {
  EXPECT_TRUE(refuses([] { gasket_with({custom("f", "return x")}).validate(); }, "xform 2: f:1:9: expected"));
  std::vector<Variation> many(101, custom("f", swirl_text));
  for (std::size_t i = 0; i < many.size(); ++i) many[i].name += std::to_string(i);
  EXPECT_TRUE(refuses([&] { gasket_with(many).validate(); }, "the number of formulas is 101"));
  many.assign(300, custom("f", swirl_text + std::string(60000, '#')));
  EXPECT_TRUE(refuses([&] { gasket_with(many).validate(); }, "more than 16 MiB"));
}

Flame halfway(const Variation& from, const Variation& to) {
  Flame last = gasket_with({to});
  last.time = 1;
  return Animation::keyframes({gasket_with({from}), last}).at(0.5);
}

TEST(FormulaFlames, ParametersAreInterpolated) {
  Variation to = custom("ripple", ripple_text, 2), wanted = custom("ripple", ripple_text, 1.5);
  to.parameters = {{"height", 0.75}, {"count", 6}};
  wanted.parameters = {{"height", 0.5}, {"count", 5}};
  EXPECT_EQ(last_variations(halfway(custom("ripple", ripple_text), to)), std::vector{wanted});
}

TEST(FormulaFlames, NamesakesFadeIntoEachOther) {
  for (const std::string& text : {std::string(), swirl_text}) {
    const Flame flame = halfway(custom("swirl", text), custom("swirl", ripple_text));
    const std::vector<Variation> wanted{custom("swirl", text, 0.5), custom("swirl", ripple_text, 0.5)};
    EXPECT_TRUE(std::ranges::is_permutation(last_variations(flame), wanted));
    EXPECT_EQ(flame_of(xml_of(flame)), flame);
  }
  // At a weight of 0 it would still colour, so the whole xform fades.
  EXPECT_EQ(halfway({}, custom("paint", "return x, y, color = 1")).layers[0].xforms.size(), 4);
}

TEST(FormulaFlames, MotionsMoveParameters) {
  const std::string xform = R"(<xform ripple="1"><motion motion_frequency="1" ripple_height="0.5"/></xform>)";
  const Flame flame = flame_of(flame_xml(fractorium, R"(linear="1")", xform + element("ripple", ripple_text)));
  EXPECT_NEAR(last_variations(Animation::loop(flame).at(0.25))[0].parameters.at("height"), 0.75, 1e-12);
}

TEST(FormulaFlames, Breed) {
  Variation ripple = custom("ripple", ripple_text);
  ripple.parameters["height"] = 0.5;
  const Variation child =
      last_variations(mutate(gasket_with({ripple}), 1, {.method = "all_coefs", .tries = 1}).flame)[0];
  EXPECT_EQ(child.formula, ripple_text);
  const BreedOptions options{.method = "union", .tries = 1};
  const Flame both = cross(gasket_with({ripple}), gasket_with({custom("ripple", swirl_text)}), 1, options).flame;
  EXPECT_EQ(flame_of(xml_of(both)), both);
}

}  // namespace
}  // namespace flambeau::test
