// What the program prints for people and for scripts: help, info, variations, devices and --stats.

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace flambeau::test {
namespace {

using Json = nlohmann::json;

TEST_F(Cli, HelpHasExamplesAndEveryOption) {
  for (const std::string command : {"render", "info", "variations", "devices", "bench"}) {
    EXPECT_TRUE(contains(output_of("flambeau --help"), "  flambeau " + command));
    EXPECT_TRUE(contains(output_of("flambeau " + command + " --help"), "Examples:\n  flambeau " + command));
  }
  const std::string help = output_of("flambeau render --help");
  for (const char* option : {"-o,", "--index N", "--size WxH", "--quality Q", "--supersample N", "--seed N", "--device",
                             "--precision", "--threads N", "--early-clip", "--y-up", "--stats FILE"}) {
    EXPECT_TRUE(contains(help, option));
  }
}

TEST_F(Cli, PrintsItsVersion) { EXPECT_EQ(output_of("flambeau --version"), "flambeau " FLAMBEAU_VERSION "\n"); }

TEST_F(Cli, BenchTimesEveryExample) {
  const std::string report = output_of("flambeau bench --device cpu --size 64x40 --seconds 0.001");
  for (const char* part : {"64x40, supersample 2", "ember", "tide", "geometric mean"})
    EXPECT_TRUE(contains(report, part));
  EXPECT_FALSE(contains(report, "nan") || contains(report, "inf"));
}

TEST_F(Cli, InfoDescribesEachFlame) {
  const Json flames = Json::parse(output_of("flambeau info pack.flame --json")).at("flames");
  ASSERT_EQ(flames.size(), 3);
  EXPECT_EQ(flames[1], Json::parse(R"({"name": "second", "dialect": "flam3", "size": [48, 32],
                                       "variations": ["linear", "swirl"], "unsupported": []})"));
  EXPECT_EQ(output_of("flambeau info - < one.flame"), "0: one (flam3, 48x32)\n    variations: linear\n");
}

TEST_F(Cli, InfoListsWhatCannotBeRendered) {
  folder.write("odd.flame", flame_text("caf\xe9", "sphericle"));
  const Json flame = Json::parse(output_of("flambeau info odd.flame --json")).at("flames").at(0);
  EXPECT_TRUE(contains(flame.at("name"), "caf"));
  EXPECT_TRUE(contains(flame.at("unsupported").dump(), "sphericle"));
  EXPECT_TRUE(contains(flame.at("error"), "odd.flame:4:"));
}

TEST_F(Cli, ListsVariationsWithTheirParameters) {
  const Json list = Json::parse(output_of("flambeau variations --json")).at("variations");
  EXPECT_GE(list.size(), 99);
  const auto pie = std::find_if(list.begin(), list.end(), [](const Json& v) { return v.at("name") == "pie"; });
  ASSERT_NE(pie, list.end());
  EXPECT_EQ(pie->at("family"), "blur");
  EXPECT_EQ(pie->at("parameters").at(0),
            Json::parse(R"({"name": "slices", "default": 6, "minimum": 1, "maximum": null, "integer": true})"));
  const std::string table = output_of("flambeau variations");
  EXPECT_EQ(std::count(table.begin(), table.end(), '\n'), list.size());
  EXPECT_TRUE(contains(table, "[slices=6 rotation=0.5 thickness=0.5]"));
}

TEST_F(Cli, ListsDevicesAndWhyOneIsMissing) {
  const std::string list = output_of("flambeau devices");
  EXPECT_TRUE(contains("\n" + list, "\ncpu "));
  EXPECT_TRUE(contains(list, "cuda     unavailable: "));
  EXPECT_TRUE(contains(list, "opencl   unavailable: "));
}

TEST_F(Cli, StatsCountTheWorkAndTimeIt) {
  output_of("flambeau render one.flame --quality 500 --stats stats.json");
  const Json stats = Json::parse(folder.read("stats.json"));
  EXPECT_EQ(stats.at("device"), "cpu");
  const double iterations = stats.at("iterations");
  EXPECT_NEAR(iterations / (48 * 32 * 500), 1, 0.02);
  EXPECT_NEAR(stats.at("samples_plotted").get<double>() / iterations, 1, 0.01) << "the whole gasket is in the frame";
  const Json& seconds = stats.at("seconds");
  double parts = 0;
  for (const char* part : {"compile", "iterate", "develop", "encode"}) parts += seconds.at(part).get<double>();
  EXPECT_GT(seconds.at("iterate"), 0);
  EXPECT_LE(parts, seconds.at("total"));
}

TEST_F(Cli, StatsGoDownAPipe) {
  EXPECT_EQ(Json::parse(output_of("flambeau render one.flame --device cpu --stats /dev/stdout | cat")).at("device"),
            "cpu");
}

TEST_F(Cli, StatsGoToStandardOutputForADash) {
  EXPECT_EQ(Json::parse(output_of("flambeau render one.flame --device cpu --stats -")).at("device"), "cpu");
  EXPECT_FALSE(std::filesystem::exists(folder / "-"));
}

TEST_F(Cli, HelpNamesEveryDialect) {
  const std::string help = output_of("flambeau info --help");
  for (const char* name : {"flam3", "fractorium", "apophysis7x", "houdini", "jwildfire", "chaotica", "or flambeau"}) {
    EXPECT_TRUE(contains(help, name));
  }
}

TEST_F(Cli, StatsAddUpTheFlamesOfAFile) {
  const auto iterations = [&](const std::string& file) -> std::uint64_t {
    return Json::parse(output_of("flambeau render --stats /dev/stdout " + file)).at("iterations");
  };
  EXPECT_EQ(iterations("pack.flame"), 3 * iterations("one.flame"));
}

}  // namespace
}  // namespace flambeau::test
