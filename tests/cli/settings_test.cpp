#include <nlohmann/json.hpp>

#include "program.hpp"

namespace flambeau::test {
namespace {

nlohmann::json setting_in(const std::string& listing, const std::string& path) {
  const nlohmann::json settings = nlohmann::json::parse(listing).at("settings");
  const auto found =
      std::ranges::find(settings, path, [](auto& each) { return each.at("path").template get<std::string>(); });
  return found == settings.end() ? nlohmann::json() : *found;
}

TEST_F(Cli, SettingsListsPathsWithTheirDefaultsOrAFlamesValues) {
  const nlohmann::json brightness = setting_in(output_of("flambeau settings --json"), "brightness");
  EXPECT_EQ(brightness,
            (nlohmann::json{
                {"path", "brightness"}, {"type", "number"}, {"default", 4}, {"description", "Multiplies the light."}}));
  const std::string listing = output_of("flambeau settings pack.flame --index 1 --json");
  EXPECT_EQ(setting_in(listing, "width").at("value"), 48);
  EXPECT_EQ(setting_in(listing, "xforms.2.weight").at("value"), 1);
}

TEST_F(Cli, SetTakesPaths) {
  output_of("sed '4s/weight=\"1\"/weight=\"5\"/' one.flame > heavy.flame; flambeau render heavy.flame");
  EXPECT_EQ(render("--set xforms.2.weight=5"), picture("heavy.png"));
  EXPECT_TRUE(fails("flambeau render one.flame --set xforms.3.weight=5", 1, "unknown setting"));
  EXPECT_TRUE(fails("flambeau render one.flame --set xforms.0.weight=-1", 2, "must not be negative"));
}

}  // namespace
}  // namespace flambeau::test
