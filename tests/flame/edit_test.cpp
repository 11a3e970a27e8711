// Chains, and the edits that must keep them and the tracks.

#include "flambeau/edit.hpp"

#include "support/messages.hpp"

namespace flambeau::test {
namespace {

using Rows = std::vector<std::vector<double>>;
using Chains = std::vector<Indices>;
using Texts = std::vector<std::string>;

/// An xform for each letter, with weights 1, 2, 3 and so on.
Flame lettered(std::string_view letters, std::string_view finals = "") {
  Layer layer;
  for (const char letter : letters)
    layer.xforms.push_back(
        {.name = {letter}, .weight = static_cast<double>(layer.xforms.size() + 1), .variations = {{}}});
  for (const char letter : finals) layer.finals.push_back({.name = {letter}, .variations = {{}}});
  return {.layers = {layer}};
}

Flame with_tracks(Flame flame, const Texts& paths) {
  for (const std::string& path : paths) flame.tracks.push_back({path, Track::Action::set, {.keys = {0, 1}}});
  return flame;
}

Flame linked(Flame flame, std::size_t index, Side side) {
  link_xform(flame, 0, index, side);
  return flame;
}

Rows matrix(const Flame& flame) {
  Rows rows;
  for (const Xform& xform : flame.layers[0].xforms)
    rows.emplace_back(xform.xaos).resize(flame.layers[0].xforms.size(), 1);
  return rows;
}

std::string letters(const Flame& flame) {
  std::string all;
  for (const Xform& xform : flame.layers[0].xforms) all += xform.name;
  for (const Xform& xform : flame.layers[0].finals) all += "/" + xform.name;
  return all;
}

Texts track_paths(const Flame& flame) {
  Texts paths;
  for (const Track& track : flame.tracks) paths.push_back(track.path);
  return paths;
}

TEST(Links, AfterAnXformTakeItsWaysOnAndItsOpacity) {
  Flame flame = with_tracks(lettered("ab"), {"xforms.0.opacity", "xforms.0.xaos.1", "xforms.0.weight"});
  flame.layers[0].xforms[0].xaos = {2, 3};
  flame.layers[0].xforms[0].opacity = 0.7;
  EXPECT_EQ(link_xform(flame, 0, 0, Side::after), 2);
  EXPECT_EQ(matrix(flame), (Rows{{0, 0, 1}, {1, 1, 0}, {2, 3, 0}}));
  EXPECT_EQ(flame.layers[0].xforms[0].opacity, 0);
  EXPECT_EQ(flame.layers[0].xforms[2].opacity, 0.7);
  EXPECT_EQ(track_paths(flame), (Texts{"xforms.2.opacity", "xforms.2.xaos.1", "xforms.0.weight"}));
  EXPECT_EQ(chains_of(flame.layers[0]), (Chains{{0, 2}, {1}}));
}

TEST(Links, BeforeAnXformTakeItsWaysInAndItsWeight) {
  Flame flame = with_tracks(lettered("ab"), {"xforms.1.opacity", "xforms.0.xaos.1", "xforms.1.weight"});
  flame.layers[0].xforms[0].xaos = {2, 3};
  link_xform(flame, 0, 1, Side::before);
  EXPECT_EQ(matrix(flame), (Rows{{2, 0, 3}, {1, 0, 1}, {0, 1, 0}}));
  EXPECT_EQ(flame.layers[0].xforms[2].opacity, 0);
  EXPECT_EQ(flame.layers[0].xforms[2].weight, 2);
  EXPECT_EQ(track_paths(flame), (Texts{"xforms.1.opacity", "xforms.0.xaos.2", "xforms.2.weight"}));
  EXPECT_EQ(chains_of(flame.layers[0]), (Chains{{0}, {2, 1}}));
}

TEST(Links, AreUndoneByDeletingThemFromAnyPlaceInAChain) {
  for (const std::string_view names : {"a", "ab", "abc"}) {
    Flame flame = with_tracks(lettered(names), {"xforms.0.weight", "xforms.0.opacity", "xforms.0.xaos.0"});
    flame.layers[0].xforms[0].xaos = {names.size() > 1 ? 5.0 : 1.0, 1};
    delete_xforms(flame, 0, {});
    for (const Side grown : {Side::after, Side::before, Side::after}) {
      for (std::size_t index = 0; index < flame.layers[0].xforms.size(); ++index) {
        for (const Side side : {Side::before, Side::after}) {
          Flame edited = flame;
          delete_xforms(edited, 0, {link_xform(edited, 0, index, side)});
          EXPECT_EQ(edited.layers, flame.layers) << names << index << static_cast<int>(side);
          EXPECT_EQ(track_paths(edited), track_paths(flame)) << names << index << static_cast<int>(side);
        }
      }
      link_xform(flame, 0, 0, grown);
    }
  }
}

TEST(Links, OfAFinalAreFinalsBesideIt) {
  Flame flame = with_tracks(lettered("a", "f"), {"finals.0.color"});
  EXPECT_EQ(link_xform(flame, 0, 1, Side::before), 1);
  EXPECT_EQ(link_xform(flame, 0, 2, Side::after), 3);
  EXPECT_EQ(letters(flame), "a//f/");
  EXPECT_EQ(track_paths(flame), Texts{"finals.1.color"});
}

TEST(Chains, AreNeitherEnteredNorLeftInTheMiddleByANewXform) {
  Flame flame = linked(linked(lettered("ab"), 0, Side::after), 2, Side::after);
  EXPECT_EQ(add_xform(flame, 0, {}), 4);
  EXPECT_EQ(matrix(flame), (Rows{{0, 0, 1, 0, 0}, {1, 1, 0, 0, 1}, {0, 0, 0, 1, 0}, {1, 1, 0, 0, 1}, {1, 1, 0, 0, 1}}));

  Flame ring = linked(lettered("a"), 0, Side::before);
  add_xform(ring, 0, {});
  EXPECT_EQ(matrix(ring), (Rows{{0, 1, 1}, {1, 0, 0}, {0, 1, 1}}));
}

TEST(Chains, ThatMergeOrForkStayClosedToo) {
  for (const auto& [rows, unseen, expected] : {std::tuple(Rows{{0, 0, 1}, {0, 0, 1}, {1, 1, 0}}, Indices{0, 1},
                                                          Rows{{0, 0, 1, 0}, {0, 0, 1, 0}, {1, 1, 0, 1}, {1, 1, 0, 1}}),
                                               {Rows{{0, 1, 1}, {1, 0, 0}, {1, 0, 0}}, Indices{0},
                                                Rows{{0, 1, 1, 0}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}}}}) {
    Flame flame = lettered("abc");
    for (std::size_t i = 0; i < rows.size(); ++i) flame.layers[0].xforms[i].xaos = rows[i];
    for (const std::size_t i : unseen) flame.layers[0].xforms[i].opacity = 0;
    add_xform(flame, 0, {});
    EXPECT_EQ(matrix(flame), expected);
  }
}

TEST(Chains, AreNotSeenInXformsThatOnlyTakeTurns) {
  Flame flame = lettered("ab");
  flame.layers[0].xforms[0].xaos = {0};
  flame.layers[0].xforms[1].xaos = {1, 0};
  add_xform(flame, 0, {});
  EXPECT_EQ(matrix(flame), (Rows{{0, 1, 1}, {1, 0, 1}, {1, 1, 1}}));
}

TEST(Chains, AreDuplicatedWhole) {
  Flame flame = with_tracks(linked(lettered("ab", "f"), 0, Side::after), {"xforms.2.color", "finals.0.color"});
  EXPECT_EQ(duplicate_xforms(flame, 0, {3, 2}), (Indices{6, 4}));
  EXPECT_EQ(letters(flame), "aba/f/f");
  EXPECT_EQ(chains_of(flame.layers[0]), (Chains{{0, 2}, {1}, {3, 4}}));
  EXPECT_EQ(matrix(flame)[4], (std::vector<double>{1, 1, 0, 1, 0}));
  EXPECT_EQ(track_paths(flame), (Texts{"xforms.2.color", "finals.0.color", "xforms.4.color", "finals.1.color"}));
}

TEST(Moving, TakesXaosAndTracksAlongAndLeavesFinalsLast) {
  Flame flame = with_tracks(lettered("abc", "fg"), {"xforms.2.xaos.0", "xforms.1.color", "finals.1.color", "zoom"});
  flame.layers[0].xforms[2].xaos = {4, 5, 6};
  EXPECT_EQ(move_xforms(flame, 0, {4, 2}, 0), (Indices{3, 0}));
  EXPECT_EQ(letters(flame), "cab/g/f");
  EXPECT_EQ(matrix(flame)[0], (std::vector<double>{6, 4, 5}));
  EXPECT_EQ(track_paths(flame), (Texts{"xforms.0.xaos.1", "xforms.2.color", "finals.0.color", "zoom"}));
  EXPECT_EQ(move_xforms(flame, 0, {0, 1}, 9), (Indices{1, 2}));
  EXPECT_EQ(letters(flame), "bca/g/f");
}

TEST(Pasting, BringsXaosTracksAndImagesAndKeepsTheChainsOfBoth) {
  Flame from = with_tracks(linked(lettered("ab", "f"), 1, Side::after),
                           {"xforms.0.color", "xforms.2.xaos.1", "finals.0.color", "zoom"});
  from.layers[0].xforms[1].field.image = "map.png";
  from.images = {{"map.png", {1}}, {"other.png", {3}}};
  Flame to = linked(lettered("x", "y"), 0, Side::after);
  to.layers[0].xforms[0].field.image = "map.png";
  to.images = {{"map.png", {2}}};

  EXPECT_EQ(paste_xforms(to, 0, copy_xforms(from, 0, {1, 2, 3})), (Indices{2, 3, 5}));
  EXPECT_EQ(letters(to), "xb/y/f");
  EXPECT_EQ(matrix(to), (Rows{{0, 1, 0, 0}, {1, 0, 1, 0}, {0, 0, 0, 1}, {1, 0, 1, 0}}));
  EXPECT_EQ(track_paths(to), (Texts{"xforms.3.xaos.2", "finals.1.color"}));
  EXPECT_EQ(to.layers[0].xforms[2].field.image, "2-map.png");
  EXPECT_EQ(to.images, (NamedBytes{{"map.png", {2}}, {"2-map.png", {1}}}));
}

TEST(Pasting, HalfAChainGivesAnXformThatIsDrawn) {
  Flame to = lettered("x");
  paste_xforms(to, 0, copy_xforms(linked(lettered("ab"), 0, Side::after), 0, {0}));
  EXPECT_EQ(matrix(to), (Rows{{1, 1}, {1, 1}}));
  EXPECT_EQ(to.layers[0].xforms[1].opacity, 1);
}

TEST(Layers, KeepTheirTracks) {
  Flame flame = with_tracks(lettered("a"), {"xforms.0.color", "palette", "layers.0.weight", "zoom"});
  EXPECT_EQ(add_layer(flame, lettered("b").layers[0]), 1);
  EXPECT_EQ(duplicate_layer(flame, 0), 2);
  remove_layer(flame, 0);
  EXPECT_EQ(letters(flame), "b");
  EXPECT_EQ(track_paths(flame), (Texts{"zoom", "layers.1.palette", "layers.1.weight", "layers.1.xforms.0.color"}));
}

TEST(Layers, ComeBackFromHidingAsTheyWere) {
  Flame flame = with_tracks(lettered("a"), {"layers.0.density"});
  flame.layers[0].weight = 0.3;
  flame.layers[0].density = 0.1;
  duplicate_layer(flame, 0);
  const Flame shown = flame;
  show_layer(flame, 0, false);
  EXPECT_EQ(flame.layers[0].density, 0);
  EXPECT_TRUE(refuses([&] { show_layer(flame, 1, false); }, "one layer must stay shown"));
  Flame alone = flame;
  remove_layer(alone, 1);
  EXPECT_EQ(alone.layers[0], shown.layers[0]);
  show_layer(flame, 0, true);
  EXPECT_EQ(flame, shown);
}

TEST(Edits, ThatAreRefusedChangeNothing) {
  Flame flame = lettered("ab", std::string(64, 'f'));
  const Flame before = flame;
  EXPECT_TRUE(refuses([&] { delete_xforms(flame, 0, {0, 1, 2}); }, "at least one xform"));
  EXPECT_TRUE(refuses([&] { delete_xforms(flame, 0, {0, 66}); }, "there is no xform 66"));
  EXPECT_TRUE(refuses([&] { duplicate_xforms(flame, 0, {0, 2}); }, "64 final ones"));
  EXPECT_TRUE(refuses([&] { link_xform(flame, 1, 0, Side::after); }, "there is no layer 1"));
  EXPECT_TRUE(refuses([&] { remove_layer(flame, 0); }, "at least one layer"));
  EXPECT_EQ(flame, before);
}

}  // namespace
}  // namespace flambeau::test
