// Files as people save and paste them, and files that are broken.

#include <clocale>
#include <ctime>
#include <locale>

#include "format/samples.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

const std::string clean = flame_xml("name=\"caf\xC3\xA9\" " + flam3 + R"(size="64 48" center="0.5 -1.25" scale="20")",
                                    R"(color="0.25" julian="0.5" julian_power="3" coefs="0.5 0 0 0.5 1.5 0")");

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_TRUE(contains(text, from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string utf16(const std::string& latin1, bool big_endian) {
  std::string wide;
  for (const char c : latin1) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Syntax, EveryWayOfSavingGivesTheSameFlame) {
  const std::string latin1 = replaced(clean, "\xC3\xA9", "\xE9");
  const Strings variants{
      replaced(clean, "\n", "\r\n"),
      replaced(clean, "\n", "\r"),
      "\xEF\xBB\xBF" + clean,
      latin1,
      "\xFF\xFE" + utf16(latin1, false),
      "\xFE\xFF" + utf16(latin1, true),
      utf16(latin1, false),
      utf16(latin1, true),
      "<?xml version=\"1.0\"?>\n<!DOCTYPE x [<!ENTITY a \"b\">]><pick><deep>" + clean + "</deep></pick>",
      clean + "</Flames>",
      "Here's my <flame> & more: 1 < 2\n" + clean + "-- sent from my phone <3",
      "<!-- " + clean + " -->" + replaced(clean, "<xform", "<!-- <xform/> --></b><xform"),
      "see <!-- here <![CDATA[ and the <xform> in it\n" + clean,
      "<!-- old ->\n" + clean + "<!-- end -->",
      replaced(replaced(clean, "<xform", "<b><i><xform"), "<palette", "</i></b><palette"),
      replaced(replaced(clean, "<xform", "<br><xform"), "<palette", "<br><palette"),
      replaced(clean, "<xform", "<edit><xform"),
      replaced(clean, "\"", "'"),
      replaced(clean, "=", " = "),
      replaced(clean, "\" ", "\""),
      replaced(clean, " ", "\xC2\xA0"),
      replaced(clean, "\"/>", "\">"),
      replaced(clean, "\"20\"", "20"),
      replaced(replaced(replaced(clean, "flame", "FLAME"), "julian", "Julian"), "coefs", "Coefs"),
      replaced(replaced(replaced(clean, "0.5", "0,5"), "0.25", "0,25"), "1.25", "1,25"),
      replaced(clean, "\"20\"", "\" +2.0E+001 \""),
      replaced(clean, "1.5 0\"", "1.5\n1e-999 \""),
      replaced(clean, "\xC3\xA9", "&#xE9;"),
      replaced(clean, "FF0000", "<![CDATA[ff0000]]>")};
  const Flame expected = flame_of(clean);
  EXPECT_EQ(expected.camera.center_y, -1.25);
  for (const std::string& variant : variants) EXPECT_EQ(flame_of(variant), expected) << variant;
}

TEST(Syntax, TheProcessLocaleDoesNotMatter) {
  const Flame expected = flame_of(clean);
  const std::string xml = to_xml({&expected, 1}).xml;
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  std::setlocale(LC_NUMERIC, "de_DE.UTF-8");
  EXPECT_EQ(flame_of(clean), expected);
  EXPECT_EQ(to_xml({&expected, 1}).xml, xml);
  std::locale::global(before);
}

TEST(Syntax, NamesMayHoldAnything) {
  for (const std::string name : {"Black & white", "a<b>c", "<flame x>", "the \"best\" one", "R&D; it's", "&nbsp;"}) {
    EXPECT_EQ(flame_of(flame_xml("name=\"" + name + "\"")).name, name);
  }
  EXPECT_EQ(flame_of(flame_xml(R"(name="&lt;&amp;amp;&#65;&quot;")")).name, "<&amp;A\"");
  EXPECT_EQ(flame_of("\xFF\xFE" + utf16("<flame name='", false) + std::string("\x3D\xD8\x25\xDD") +
                     utf16("'><xform weight='1'/></flame>", false))
                .name,
            "\xF0\x9F\x94\xA5");
}

TEST(Syntax, ABrokenFlameIsReportedWithItsLineAndSpoilsNoOther) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {flame_xml("", R"(lineer="1")"), R"(:6: unknown variation "lineer"; the nearest known one is "linear")"},
      {flame_xml("", R"(post_swril="1")"), R"(the nearest known one is "post_swirl")"},
      {flame_xml("", R"(dc_hoshi="1")"), R"("dc_hoshi"; it is somebody's artwork, not a formula)"},
      {flame_xml("", R"(post_custom_wf="1")"), R"("post_custom_wf"; it is Java code, which is never run)"},
      {flame_xml("", R"(linear="one")"), R"(:6: linear is "one"; it must be a number)"},
      {flame_xml("", R"(linear="")"), ":6: linear is \"\""},
      {flame_xml("", R"(coefs="1 0 0 1 0")"), ":6: coefs is \"1 0 0 1 0\"; it must be 6 numbers"},
      {flame_xml("", R"(coefs="1,0,0,1,0,0")"), "decimal commas"},
      {flame_xml(R"(center="0,5")"), "decimal commas"},
      {flame_xml("", R"(chaos="1,0")"), "decimal comma"},
      {flame_xml("", R"(color="nan")"), ":6: color is \"nan\"; it must be finite"},
      {flame_xml("", R"(opacity="-1")"), ":6: opacity is -1"},
      {flame_xml("", R"(var1="99")"), ":6: var1 is 99"},
      {flame_xml(R"(scale="1e999")"), ":5: scale is \"1e999\"; it must be finite"},
      {flame_xml(R"(size="-5 5")"), ":5: width is -5"},
      {flame_xml(R"(size="1e30 5")"), "too large"},
      {flame_xml(R"(supersample="1000")"), "supersample is 1000"},
      {flame_xml(R"(filter="1e6")"), "filter is"},
      {flame_xml(R"(filter_shape="round")"), "one of gaussian, hermite"},
      {flame_xml(R"(version="Flambeau 2")"), "needs a newer Flambeau"},
      {flame_xml("", "", "<palette count=\"256\">FF0000</palette>"), ":7: the palette has 1 of its 256 colours"},
      {flame_xml("", "", "<palette>FF00GG</palette>"), "not hex"},
      {flame_xml("", "", "<palette count=\"2000000000\"/>"), "more than 65536 colours"},
      {flame_xml("", "", "<color index=\"2000000000\" rgb=\"0 0 0\"/>"), ":7: a <color> needs an index"},
      {flame_xml("", "", "<symmetry kind=\"2000000000\"/>"), ":7: symmetry of kind"},
      {flame_xml("", "", repeated("<xform weight=\"1\"/>", 1000)), "more than 1000 xforms"},
      {flame_xml("", "", repeated("<edit>", 5000)), "nested more than 1000 deep"},
      {replaced(clean, "<xform", "<!-- <xform"), ":6: this comment has no closing -->"},
      {replaced(clean, "FF0000", "<![CDATA[FF0000"), ":7: this CDATA section has no closing ]]>"},
      {flame_xml("", "", "xform coefs=\"1 0 0 1 0 0\"/>"), ":7: there is coefs= outside any tag"},
      {flame_xml("", "", "<b>< xform\nCoefs = \"1 0 0 1 0 0\"/></b>"), ":8: there is coefs= outside any tag"},
      {flame_xml("", "", "<xfrom coefs=\"1 0 0 1 0 0\"/>"), ":7: <xfrom> has coefs"},
      {replaced(clean, "<flame", "<flam"), ":6: this <xform> is outside any flame"},
      {replaced(flame_xml("", "", "<xform weight='1'/>"), "<flame", "flame"), ":6: this <xform> is outside any flame"},
      {"<finalxform swirl=\"1\"/></flame>", ":5: this <finalxform> is outside any flame"},
      {flame_xml("scale=\u201C4\u201D"), ":5: the value of \"scale\" has a curly quote"},
      {flame_xml("scale=\"4\u201D zoom=\"1\""), ":5: the value of \"scale\" has a curly quote"},
      {"<flame name=\"empty\"/>\n", ":5: there is no xform"},
      {replaced(clean, "weight=\"1\"", "weight=\"0\""), "no xform has a weight above 0"},
      {replaced(clean, "</flame>", ""), ":5: the next one begins before this <flame> is closed"},
      {replaced(clean, "0\"/>", "0\""), ":6: the tag <xform> has no closing >"},
      {"<flame>\n<xform weight=\"1/>\n</flame>\n", ":6: the value of \"weight\" has no closing quote"}};
  for (const auto& [broken, cause] : cases) {
    const std::vector<Entry> entries = parse(std::string(clean).append(broken).append(clean), "test.flame");
    ASSERT_EQ(entries.size(), 3) << cause;
    EXPECT_FALSE(entries[1].flame.has_value());
    EXPECT_TRUE(entries[1].error.starts_with("test.flame:"));
    EXPECT_TRUE(contains(entries[1].error, cause));
    EXPECT_EQ(entries[0].flame, flame_of(clean));
    EXPECT_EQ(entries[2].flame, flame_of(clean)) << cause;
  }
}

TEST(Syntax, XformsInStrayMarkupKeepTheirOrderAndHistoryIsNotDrawn) {
  const std::string history = R"(<edit><xform weight="9" coefs="1 0 0 1 0 0"/></edit>)";
  const Flame flame = flame_of(flame_xml("", "", history + R"(<edit nick="me"><xform weight="2"><br><xform weight="3">
      <motion coefs="1 0 0 1 0 0"/></xform><layer><b><xform weight="4"/></b><layer><xform weight="5"/>)"));
  std::vector<std::vector<double>> weights;
  for (const Layer& layer : flame.layers) {
    weights.emplace_back();
    for (const Xform& xform : layer.xforms) weights.back().push_back(xform.weight);
  }
  EXPECT_EQ(weights, (std::vector<std::vector<double>>{{1, 2, 3}, {4}, {5}}));
  EXPECT_EQ(flame.extras.elements.size(), 2);
  EXPECT_EQ(flame_of(to_xml({&flame, 1}).xml), flame);
}

TEST(Syntax, AFileCutShortNeverGivesAFlame) {
  for (std::size_t size = std::string("<flame").size(); size < clean.rfind('>'); ++size) {
    EXPECT_FALSE(entry_of(clean.substr(0, size)).flame.has_value()) << size;
  }
}

TEST(Syntax, AFileWithNoFlameIsAnErrorThatNamesIt) {
  const Scratch folder;
  EXPECT_TRUE(refuses([] { parse("", "a.flame"); }, "a.flame: the file is empty"));
  EXPECT_TRUE(refuses([] { parse("<flames></flames>", "a.flame"); }, "a.flame: there is no <flame>"));
  EXPECT_TRUE(refuses([&] { load(folder / "none.flame"); }, "none.flame\": No such file"));
  EXPECT_TRUE(refuses([&] { load(folder.path()); }, "it is a folder"));
  folder.write("huge.flame", "");
  folder.lengthen("huge.flame", std::int64_t{2} << 30U);
  EXPECT_TRUE(refuses([&] { load(folder / "huge.flame"); }, "larger than 1024 MiB"));
  EXPECT_TRUE(refuses([] { parse(clean, "a.flame", {.dialect = "gimp"}); }, "the dialects are flam3, fractorium"));
}

TEST(Syntax, ReadingTakesLinearTime) {
  const auto seconds = [](const std::string& piece, int count) {
    const std::string text = repeated(piece, count) + clean;
    const std::clock_t start = std::clock();
    EXPECT_GE(parse(text, "test.flame").size(), count);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  // Ten times the text would take a hundred times as long if any part of it were scanned again for each flame.
  for (const std::string& piece : Strings{clean, "<flame a=\"&&&\"><xform b ", "<flame a='x \n",
                                          "<!-- <flame a='1'><![CDATA[ ", "<xform a=1></flame>"}) {
    EXPECT_LT(seconds(piece, 10000), 30 * seconds(piece, 1000) + 0.05) << piece;
  }
}

}  // namespace
}  // namespace flambeau::test
