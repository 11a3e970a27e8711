#include "palette/samples.hpp"

namespace flambeau::test {
namespace {

Color regraded(const Color& color, const PaletteAdjustments& adjustments) {
  return adjusted({.colors = {color}}, adjustments).colors.front();
}

TEST(Adjustments, TheDefaultsChangeNothing) {
  const Palette odd{.colors = {{0.123456, 0.5, 0.7, 0.9}, {1, 0, 0}}};
  EXPECT_EQ(adjusted(odd, {}), odd);
  EXPECT_EQ(adjusted(odd, {.reverse = true}).colors, (Colors{odd.colors[1], odd.colors[0]}));
}

TEST(Adjustments, GiveKnownColors) {
  EXPECT_EQ(regraded(bytes(255, 0, 0), {.hue = 120}), bytes(0, 255, 0));
  EXPECT_EQ(regraded(bytes(255, 0, 0), {.hue = -60}), bytes(255, 0, 255));
  EXPECT_EQ(regraded(bytes(255, 0, 0), {.saturation = -1}), bytes(54, 54, 54));
  EXPECT_EQ(regraded(bytes(200, 100, 0), {.brightness = -0.5}), bytes(100, 50, 0));
  EXPECT_EQ(regraded({0.16, 1, 0}, {.brightness = 0.5}), bytes(102, 255, 0));
  const Palette greys{.colors = {bytes(100, 100, 100), bytes(140, 140, 140)}};
  EXPECT_EQ(adjusted(greys, {.contrast = 1}).colors.front(), bytes(80, 80, 80));
  EXPECT_EQ(adjusted(greys, {.contrast = -1}).colors.back(), bytes(120, 120, 120));
}

TEST(Adjustments, ShiftAndFrequencyMoveWholeEntries) {
  const Colors before = ragged().colors, after = adjusted(ragged(), {.frequency = 3, .shift = -0.25}).colors;
  for (std::size_t i = 0; i < 256; ++i) EXPECT_EQ(after[(i + 192) % 256], before[3 * i % 256]) << i;
}

TEST(Adjustments, BlurSoftensAnEdgeAndKeepsTheEndsApart) {
  const Palette halves{.colors = {{0, 0, 0}, {1, 1, 1}}, .mode = Palette::Mode::step, .span = Palette::Span::entries};
  const Colors blurred = adjusted(halves, {.blur = 0.5}).colors;
  EXPECT_LE(steepest_step(blurred), 9);
  EXPECT_NEAR(blurred[128].r, 0.5, 0.03);
  EXPECT_EQ(blurred.front(), halves.colors.front());
  EXPECT_EQ(blurred.back(), halves.colors.back());
}

TEST(Adjustments, BadValuesAreNamed) {
  EXPECT_TRUE(refuses([] { adjusted(ragged(), {.frequency = 0}); }, "the frequency is 0; it must be from 1 to 64"));
  EXPECT_TRUE(refuses([] { adjusted(ragged(), {.shift = NAN}); }, "the shift is nan"));
  EXPECT_TRUE(refuses([] { adjusted({}, {}); }, "the number of colours is 0"));
  EXPECT_TRUE(refuses([] { adjusted({.colors = {{255, 0, 0}}}, {}); }, "channel is 255"));
}

TEST(Stops, AreFoundAtTheTurns) {
  const Palette three{.colors = {{1, 0, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}}};
  const std::vector<PaletteStop> stops = fit_stops(three);
  ASSERT_EQ(stops.size(), 4);
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_DOUBLE_EQ(stops[i].place, i / 3.0);
    EXPECT_EQ(stops[i].color, three.colors[i]);
  }
}

TEST(Stops, ChangeOnlyTheStretchesBesideAnEditedOne) {
  std::vector<PaletteStop> stops = fit_stops(ragged());
  ASSERT_EQ(stops.size(), 12);
  EXPECT_EQ(with_stops(ragged(), stops), ragged());
  stops[5].color = {1, 1, 1};
  const Colors before = ragged().colors, after = with_stops(ragged(), stops).colors;
  const auto entry = [&](int stop) { return std::lround(255 * stops[stop].place); };
  EXPECT_EQ(after[entry(5)], stops[5].color);
  for (int i = 0; i < 256; ++i) EXPECT_TRUE((i > entry(4) && i < entry(6)) || after[i] == before[i]) << i;
}

TEST(Stops, CarryTheirDetailAlong) {
  const Colors before = ragged().colors;
  const std::vector<PaletteStop> stops{{.place = 0.2, .color = before[102], .origin = 0.4},
                                       {.place = 0, .color = before[0], .origin = 0, .next_origin = 0.4}};
  const Colors after = with_stops(ragged(), stops).colors;
  for (std::size_t i = 0; i < 256; ++i) EXPECT_EQ(after[i], before[std::min<std::size_t>(2 * i, 102)]) << i;
}

TEST(Stops, WithoutOriginsBlendPlainly) {
  const std::vector<PaletteStop> stops{{.place = 0, .color = {0, 0, 0}}, {.place = 1, .color = {1, 0, 0}}};
  const Colors after = with_stops(ragged(), stops).colors;
  for (int i = 0; i < 256; ++i) EXPECT_EQ(after[i], bytes(i, 0, 0));
  EXPECT_TRUE(refuses([] { with_stops(ragged(), {}); }, "the number of stops is 0"));
}

}  // namespace
}  // namespace flambeau::test
