// Formulas as editors save them and as mail quotes them.

#include "flambeau/file.hpp"
#include "formula/samples.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

TEST(Pasted, AFormulaMeansWhatWasTyped) {
  const Scratch folder;
  for (const std::string text :
       {"# Waves.\nk = (x\n > -1)\nreturn k + x, y", "\xEF\xBB\xBF# Waves.\r\nk = (x\r\n > -1)\r\nreturn k + x, y\r\n",
        "# Waves.\rk\xC2\xA0= 1\rreturn k + x, y", "> # Waves.\n> k = (x\n>  > -1)\n> return k + x, y",
        "Hello.\n\nAnn wrote:\n>> # Waves.\n>> k = 1\n>> return k +\nx, y\n\nThanks!",
        "Bob wrote:\n> Ann wrote:\n> > # Waves.\n> > return 1 + x, y\n>\n> Nice.\n"}) {
    folder.write("f.txt", text);
    for (const Variation& variation : {custom("f", text), load_variation(folder / "f.txt")}) {
      EXPECT_EQ(image_of({3, -4, 0, 0}, {variation}), (std::array<double, 4>{4, -4, 0, 0})) << text;
      EXPECT_EQ(describe(variation).description, "Waves.");
    }
  }
}

TEST(Pasted, AMistakeKeepsItsLine) {
  EXPECT_TRUE(refuses([] { describe(custom("f", "Ann wrote:\n> a = 1\n> return b, y")); }, "f:3:8: unknown name"));
}

TEST(Pasted, AFlameMayCarryAFormulaWithAByteOrderMark) {
  const Entry entry =
      parse("<flame><xform weight='1' f='1'/><formula name='f'>&#65279;return y, x</formula></flame>", "f").front();
  ASSERT_TRUE(entry.flame) << entry.error;
  EXPECT_EQ(image_of({3, -4, 0, 0}, entry.flame->layers[0].xforms[0].variations)[0], -4);
}

}  // namespace
}  // namespace flambeau::test
