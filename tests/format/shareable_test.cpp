#include <gtest/gtest.h>

#include "flambeau/picture_job.hpp"

namespace flambeau::test {
namespace {

TEST(Shareable, KeepsWhatDrawsAndDropsTheRest) {
  const Xform xform{.variations = {{"swirl"}}};
  const Flame plain{.name = "draft", .layers = {{.xforms = {xform}, .finals = {xform}}}};
  const Extras notes{{{"zbuffer_filename", "/home/me/z"}}, {"<layer visible=\"0\"/>"}};
  Flame full = plain;
  full.name = "C:\\Clients\\draft";
  full.original.text = full.original.before = "<!-- notes -->";
  Layer& layer = full.layers[0];
  full.extras = layer.extras = notes;
  layer.name = "for the client";
  for (Xform* part : {layer.xforms.data(), layer.finals.data()}) {
    part->name = "for the client";
    part->extras = notes;
    part->dormant = {{"julian", 0}};
  }
  const Flame shared = shareable(full);
  EXPECT_TRUE(shared == plain);
  EXPECT_EQ(shared.original.text + shared.original.before, "");
}

TEST(Shareable, CreditsTheLatestArtistWhoSigned) {
  using Credits = decltype(Extras::attributes);
  const auto credits = [](const Extras& extras) { return shareable({.extras = extras}).extras.attributes; };
  const std::string history = R"(<edit><edit nick="b" url="b.org"><edit nick="a" url="a.org"/></edit></edit>)";
  EXPECT_EQ(credits({{}, {history}}), (Credits{{"nick", "b"}, {"url", "b.org"}}));
  EXPECT_EQ(credits({{{"nick", "c"}}, {history}}), (Credits{{"nick", "c"}}));
  EXPECT_EQ(credits({{{"meta_info_author", "d"}, {"url", "file:///home/d"}}}), (Credits{{"meta_info_author", "d"}}));
}

}  // namespace
}  // namespace flambeau::test
