// Flames as forums and blogs show them.

#include "flambeau/post.hpp"

#include "flambeau/revise.hpp"
#include "flambeau/unknown.hpp"
#include "format/samples.hpp"

namespace flambeau::test {
namespace {

const std::string posted_flame =
    R"(<flame name="Ann's" version="Apophysis 7x" size="96 72" center="-0.25 0.125" scale="20.5" brightness="12" >
   <xform weight="0.75" color="0" julian="1" coefs="0.5 0.125 -0.125 0.5 0 1" julian_power="-3" chaos="1 0.25" />
   <xform weight="1" color="1" spherical="0.5" coefs="1 0 0 1 -0.5 0" opacity="0" />
   <palette count="4" format="RGB">
      FF000000FF000000FFFFFF00
   </palette>
</flame>
)";

using Respellings = std::vector<std::pair<std::string, std::string>>;

std::string respelt(std::string text, const Respellings& respellings) {
  for (const auto& [from, to] : respellings) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

void expect_posted_flame(const std::string& post) {
  const std::string page = "Here\u2019s the <flame> that I \u201Cpromised\u201D [1]:\n" + post + "\nEnjoy & tweak <3\n";
  EXPECT_EQ(flame_of(mended_post(page), {.ignore_unknown = true}), flame_of(posted_flame)) << post;
}

TEST(Post, ReadsAsTheCleanFlame) {
  const Respellings escaped{{"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
  const std::vector<Respellings> all{
      {{"=\"", "=\u201C"}, {"\"", "\u201D"}},
      {{"=\"", "=\u201D"}, {"\"", "\u2033"}, {" -", " \u2013"}},
      {{"=\"", "=\u201E"}, {"\"", "\u201C"}, {"-", "\u2212"}},
      {{"=\"", "=&#8221;"}, {"\"", "&#8243;"}, {"\n", "<br />\n"}},
      {{" ", "&nbsp;"}},
      {{" ", "\u00A0"}, {"\n", "\r\n"}},
      {{"\"", "&quot;"}},
      {{"00FF", "00\u200BFF"}, {"spher", "spher\u00AD"}, {"opa", "opa<wbr>"}},
      {{"<flame", "[quote=\"Ann\"][CODE]<flame"}, {"</flame>", "</flame>[/CODE][/quote]"}},
      {{"julian=\"1\"", "[b][color=#ff0000]julian=\"1\"[/color][/b]"}},
      {{"\" ", "\"\n"}, {"0.5 ", "0.5\n"}, {" 7x", "\n7x"}},
  };
  for (const Respellings& each : all) {
    const std::string post = respelt(posted_flame, each);
    expect_posted_flame(post);
    expect_posted_flame("> " + respelt(post, {{"\n", "\n> "}}));
  }
  const std::string html = respelt(posted_flame, escaped);
  expect_posted_flame("<pre class=\"code\">" + respelt(html, {{"\n", "<br>"}, {"  ", "&nbsp; "}}) + "</pre>");
  expect_posted_flame(respelt(html, {{"&", "&amp;"}}));
  expect_posted_flame("&gt; " + respelt(html, {{"\n", "\n&gt; "}}));
}

TEST(Post, MayBeCutAtAnyWidth) {
  for (std::size_t width = 40; width <= 100; ++width) {
    std::string cut;
    std::size_t column = 0;
    for (const char c : width % 2 == 0 ? posted_flame : "[code]" + posted_flame + "[/code]") {
      if (c != '\n' && column == width) {
        cut += '\n';
        column = 0;
      }
      cut += c;
      column = c == '\n' ? 0 : column + 1;
    }
    expect_posted_flame(cut);
  }
}

TEST(Post, ACleanFlameIsLeftAlone) {
  const std::string odd = flame_xml("name=\"\u201C[b]x[/b]\u201D \u2013 &amp;lt;xform &amp;nbsp;\"", R"(swril="1")");
  for (const std::string& text : {posted_flame, odd, std::string("no flame"), std::string()})
    EXPECT_EQ(mended_post(text), text);
}

TEST(Unknown, IsToldFromParametersAndSettings) {
  const Flame flame = flame_of(
      flame_xml(apophysis, R"(julian="1" julian_new="2" zorp="0.5" zorp_size="3" idle="0" note="x" pre_zap="-1")"),
      {.ignore_unknown = true});
  EXPECT_EQ(unknown_variations(flame, flame.layers[0].xforms[0]), (Strings{"zorp", "pre_zap"}));
}

TEST(Unknown, ItsFlameIsRevisedAndDeletedLikeAnyOther) {
  const std::string strange = flame_xml(apophysis, R"(linear="1" zorp="1")"), plain = flame_xml(apophysis);
  std::string content = strange + plain;
  std::vector<Flame> flames{flame_of(strange, {.ignore_unknown = true}), flame_of(plain)};
  for (const double weight : {2, 3}) {
    flames[0].layers[0].xforms[0].weight = weight;
    content = revise(content, flames, true).content;
    const std::vector<Entry> entries = parse(content, "", {.ignore_unknown = true});
    ASSERT_EQ(entries.size(), 2);
    EXPECT_EQ(entries[0].flame, flames[0]);
  }
  EXPECT_EQ(revise(content, {&flames[1], 1}, true).content.find("zorp"), std::string::npos);
  EXPECT_NE(revise(content, {&flames[1], 1}).content.find("zorp"), std::string::npos);
}

}  // namespace
}  // namespace flambeau::test
