// Variations that take resources, read textures, paint points and hide them.

#include "flambeau/file.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"
#include "support/messages.hpp"
#include "variations/catalog.hpp"
#include "variations/shared/picture.hpp"

namespace flambeau::testing {
namespace {

void declare_test_variations() {
  using namespace variations;
  auto& catalog = const_cast<Catalog&>(Catalog::builtin());
  if (catalog.find("test_hide") != nullptr) return;
  catalog.add("test_hide", "Hides the left half.", {}, [](Call& p) -> Result {
    p.mark.hide(p.x < 0);
    return {p.x, p.y};
  });
  catalog
      .add("test_picture", "Paints from a picture, which spans -1 to 1.", {integer("width", 1)},
           [](Call& p, Real width) -> Result {
             const Picture picture(p.resources[0], static_cast<int>(fixed(width)));
             p.mark.paint(picture.color_at((p.x + 1) / 2, (p.y + 1) / 2));
             return {p.x, p.y};
           })
      .takes("pixels");
  catalog
      .add("test_digits", "Jumps to a cell that a digit names, or past the end to the last.", {},
           [](Call& p) -> Result {
             const Texture digits({p.text(0).begin(), p.text(0).end()});
             return {(to_real(digits[random_bits() >> 8 & 3] - '0') + 0.5) / 16, 0.01};
           })
      .takes("text", "9");
}

Xform with(Xform xform, Variation variation) {
  declare_test_variations();
  xform.variations = {std::move(variation)};
  return xform;
}

Variation taking(const std::string& name, const std::string& resource, Bytes bytes) {
  Variation variation{name};
  variation.resources[resource] = std::move(bytes);
  return variation;
}

Xform digits(const std::string& text) { return with({}, taking("test_digits", "text", {text.begin(), text.end()})); }

class Resources : public OnDevice {
 protected:
  /// A channel of a cell, counted from the middle, for each step that was played.
  static double share(const Counted& counted, int x, int y = 0, int channel = 3) {
    return static_cast<double>(counted.cells[counted.layout(32 + x, 24 + y)].channels[channel]) /
           static_cast<double>(one_hit * counted.iterations);
  }
  static Flame sharp(std::vector<Xform> xforms) {
    Flame flame = flame_of(std::move(xforms));
    flame.filter.radius = 0;
    flame.quality = 20;
    return flame;
  }
};

TEST_P(Resources, AHiddenPointIsNotPlottedButItsOrbitGoesOn) {
  const Xform mirror{.affine = {-1, 0, 0, 1, 0, 0}, .variations = {{}}, .xaos = {1, 0}};
  Xform left = with(dot_at(-0.99, 0.01), {"test_hide"});
  left.xaos = {0, 1};
  Counted counted = count(sharp({left, mirror}));
  EXPECT_EQ(share(counted, 15), 0.5);
  EXPECT_EQ(counted.tally.plotted, counted.iterations / 2);

  left.variations = {{}};
  Flame flame = sharp({left, mirror});
  flame.layers[0].finals = {with({}, {"test_hide"})};
  EXPECT_TRUE(counted.same_cells(count(flame)));
  flame.layers[0].finals[0].opacity = 0.5;
  counted = count(flame);
  EXPECT_EQ(share(counted, 15), 0.5);
  EXPECT_NEAR(share(counted, -16), 0.25, 0.01);
}

TEST_P(Resources, EachXformReadsItsOwnTexture) {
  const Flame flame = sharp({digits("12"), digits("3456"), digits(""), digits("12")});
  EXPECT_EQ(render::Job(flame, {}).passes[0].program.textures.size(), 3U);
  const std::array<double, 10> sixteenths{0, 2, 6, 1, 1, 1, 1, 0, 0, 4};
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const Counted counted = count(flame, {.precision = precision});
    for (int x = 0; x < 10; ++x) EXPECT_NEAR(share(counted, x), sixteenths[x] / 16, 0.008) << x;
  }
  EXPECT_EQ(share(count(sharp({digits("7")})), 7), 1);
  EXPECT_EQ(share(count(sharp({digits("8")})), 8), 1);
  EXPECT_EQ(Renderer(GetParam()).render_many(std::vector{flame, flame})[1], draw(flame));
}

TEST_P(Resources, APictureIsBlendedBetweenItsPixels) {
  Variation picture = taking("test_picture", "pixels", {255, 0, 0, 9, 0, 255, 0, 9, 0, 0, 255, 9, 51, 51, 51, 9});
  picture.parameters["width"] = 2;
  Flame flame = sharp({dot_at(-1.5, -1.25), dot_at(0.25, -0.5), dot_at(0, 0), dot_at(1.5, 1.25)});
  flame.layers[0].finals = {with({}, picture)};
  const Counted counted = count(flame);
  const auto expect = [&](int x, int y, std::array<double, 3> color) {
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(share(counted, x, y, c) / share(counted, x, y), color[c], 3e-4) << x;
  };
  expect(-24, -20, {1, 0, 0});
  expect(4, -8, {0.25, 0.75, 0});
  expect(0, 0, {0.3, 0.3, 0.3});
  expect(24, 20, {0.2, 0.2, 0.2});

  flame.layers[0].finals[0].variations[0].parameters["width"] = 3;
  EXPECT_TRUE(test::refuses([&] { count(flame); }, "16 bytes are not rows of 3 pixels"));
}

TEST_P(Resources, ATextureMayChangeDuringABlur) {
  const auto motion = [](double time) {
    Flame flame = sharp({digits(time < 0 ? "1" : "2")});
    flame.shutter = {.samples = 4, .width = 1};
    return flame;
  };
  const Counted counted = count(motion(0), {.motion = motion});
  EXPECT_EQ(share(counted, 1), 0.5);
  EXPECT_EQ(share(counted, 2), 0.5);
}

FLAMBEAU_ON_EVERY_DEVICE(Resources);

TEST(ResourcesInFiles, TheyAreWrittenAsHexAndReadBack) {
  const Flame flame = flame_of({with({}, taking("test_picture", "pixels", {0, 0x1B, 0xC0, 0xFF}))});
  const std::string xml = to_xml({&flame, 1}).xml;
  const std::string attribute = "test_picture_pixels=\"001BC0FF\"";
  ASSERT_TRUE(test::contains(xml, attribute));
  const auto read = [&](const std::string& hex) {
    const std::string given = "test_picture_pixels=\"" + hex + '"';
    return parse(std::string(xml).replace(xml.find(attribute), attribute.size(), given), "a.flame").front();
  };
  for (const char* hex : {"001BC0FF", " 001b c\n0ff "}) EXPECT_EQ(read(hex).flame->layers, flame.layers) << hex;
  for (const char* hex : {"001", "0G", "-1"})
    EXPECT_TRUE(test::contains(read(hex).error, "pairs of hex digits")) << hex;
}

TEST(ResourcesInFiles, AnUnknownOrOversizedOneIsRefused) {
  const auto validate = [](const std::string& name, std::size_t size) {
    return [=] { flame_of({with({}, taking("test_digits", name, Bytes(size)))}).validate(); };
  };
  EXPECT_NO_THROW(validate("text", 16 << 20)());
  EXPECT_TRUE(test::refuses(validate("text", (16 << 20) + 1), "larger than 16 MiB"));
  EXPECT_TRUE(test::refuses(validate("txt", 1), "has no resource \"txt\"; it has text"));
}

}  // namespace
}  // namespace flambeau::testing
