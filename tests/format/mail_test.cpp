// Flames and palettes as mail quotes them.

#include <algorithm>

#include "format/samples.hpp"
#include "format/text.hpp"
#include "variations/formula/quotation.hpp"

namespace flambeau::test {
namespace {

const Strings mail_marks{"> ", ">", ">> ", "> > ", " > ", ">>> "};

std::string with_marks(const std::string& text, const std::string& mark) {
  std::string mail;
  for (const std::string_view line : split_lines(text)) mail.append(mark).append(line) += '\n';
  return mail;
}

std::string in_letter(const std::string& quotation) {
  return "On Monday, Ann <ann@example.org> wrote:\n" + quotation + "\nIt's lovely, and 3 > 2.\n-- \nBob\n";
}

/// It is wrapped between attributes, in a value, before the ends of tags and in the palette.
const std::string wrapped_flame = R"(<flame name="a > b" size="96
 72"
brightness="20"
>
<xform weight="1" coefs="0.5 0.1
-0.1 0.5 0 1" bend="1"
/>
<formula name="bend">return (x
> -1), y</formula>
<palette count="3" format="RGB"
>FF0000
  00FF00
   b 41c
</palette
>
</flame>
)";

TEST(Mail, AQuotedFlameIsTheSameFlame) {
  const Flame clean = flame_of(wrapped_flame);
  ASSERT_EQ(clean.name, "a > b");
  ASSERT_EQ(clean.tone.brightness, 20);
  ASSERT_TRUE(contains(clean.layers[0].xforms[0].variations[0].formula, "> -1"));
  for (const std::string& mark : mail_marks) {
    const std::string quotation = with_marks(wrapped_flame, mark);
    EXPECT_EQ(flame_of(quotation), clean) << mark;
    EXPECT_EQ(flame_of(in_letter(quotation)), clean) << mark;
    // Copied from the first < on.
    EXPECT_EQ(flame_of(quotation.substr(mark.size())).layers, clean.layers) << mark;
    EXPECT_EQ(std::ranges::count(format::decode_text(quotation), '<'), std::ranges::count(quotation, '<'));
  }
}

TEST(Mail, QuotedAndPlainFlamesShareAFile) {
  const std::vector<Entry> entries =
      parse(wrapped_flame + in_letter(with_marks(wrapped_flame, "> > ")) + wrapped_flame, "mail");
  ASSERT_EQ(entries.size(), 3);
  for (const Entry& entry : entries) EXPECT_EQ(entry.flame, flame_of(wrapped_flame)) << entry.error;
  EXPECT_EQ(entries[1].line, 18);
}

TEST(Mail, WrappingMayLoseOrAddMarks) {
  for (const std::string start : {"> > <flame\n> gamma='3'\nbrightness='20'\n> > vibrancy='0'>\n",
                                  "<flame gamma='3'\n>\n> brightness='20'\n>> vibrancy='0'>\n"}) {
    const Tone tone = flame_of(start + "> <xform weight='1' linear='1'/>\n> </flame>").tone;
    EXPECT_EQ(std::tuple(tone.gamma, tone.brightness, tone.vibrancy), std::tuple(3, 20, 0)) << start;
  }
}

TEST(Mail, AFileThatIsNotQuotedKeepsEveryMark) {
  const std::string text = "<!-- She said\n> hello -->\n<flame notes='a\n> b'\n><xform\n/></flame\n>";
  EXPECT_EQ(format::decode_text(text), text);
}

TEST(Mail, QuotedPalettesAreTheSamePalettes) {
  for (const std::string text :
       {"<palette name='p'\ncount='2'>\nFF0000\n0000FF\n</palette>\n",
        "; old { index=0 color=1 }\np {\nindex=0\ncolor=255 index=200 color=65280\n}\n", "255 0 0 red\n\n0 0 255\n",
        "GIMP Gradient\nName: p\n1\n0 0.5 1 1 0 0 1\n0 0 1 1 0 0\n"}) {
    const NamedPalette clean = parse_palettes(text, "clean").at(0);
    for (const std::string& mark : mail_marks) {
      const std::vector<NamedPalette> found = parse_palettes(in_letter(with_marks(text, mark)), "mail");
      ASSERT_EQ(found.size(), 1);
      EXPECT_EQ(found[0].name, clean.name);
      EXPECT_EQ(found[0].colors, clean.colors) << mark << text;
    }
  }
}

}  // namespace
}  // namespace flambeau::test
