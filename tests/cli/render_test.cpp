#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <thread>

#include "cli/program.hpp"

namespace flambeau::test {
namespace {

struct Spot {
  double x = 0, y = 0;
};

/// The centre of a picture's light, from the picture's own centre and in widths of it.
Spot centre_of_light(const Image& image) {
  Spot sum;
  double light = 0;
  const std::uint8_t* channel = image.pixels.data();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, channel += 3) {
      const int value = channel[0] + channel[1] + channel[2];
      sum.x += value * (x + 0.5 - image.width / 2.0);
      sum.y += value * (y + 0.5 - image.height / 2.0);
      light += value;
    }
  }
  return {sum.x / light / image.width, sum.y / light / image.width};
}

// The gasket's centroid is 0.8 / 3 up and to the left, in a frame 3 wide.
constexpr double centroid = -0.8 / 3 / 3;
constexpr double near = 0.015;

TEST_F(Cli, DrawsTheFlameAndSaysWhichDeviceRan) {
  const Outcome outcome = run("flambeau render one.flame -o out.png");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(contains(outcome.err, "rendered on cpu"));
  const Image image = picture("out.png");
  EXPECT_EQ(std::pair(image.width, image.height), std::pair(48, 32));
  EXPECT_NEAR(centre_of_light(image).x, centroid, near);
  EXPECT_NEAR(centre_of_light(image).y, centroid, near);
}

TEST_F(Cli, IsSilentWithANamedDeviceAndNoTerminal) {
  EXPECT_EQ(output_of("flambeau render one.flame --device cpu 2>&1"), "");
  EXPECT_EQ(folder.listing(), "one.flame one.png pack.flame");
}

TEST_F(Cli, ReadsStandardInput) {
  output_of("cat one.flame | flambeau render -");
  EXPECT_TRUE(picture("flame.png") == render());
}

TEST_F(Cli, NumbersTheFlamesOfAFileAndIndexPicksOne) {
  output_of("flambeau render pack.flame -o p.png && flambeau render pack.flame --index 1 -o second.png");
  EXPECT_EQ(folder.listing(), "one.flame p-000.png p-001.png p-002.png pack.flame second.png");
  EXPECT_TRUE(picture("p-000.png") == render());
  EXPECT_TRUE(picture("p-001.png") == picture("second.png"));
  EXPECT_FALSE(picture("p-001.png") == picture("p-002.png"));
}

TEST_F(Cli, IndexWithoutANameKeepsItsNumber) {
  output_of("flambeau render pack.flame --index 2");
  EXPECT_EQ(folder.listing(), "one.flame pack-002.png pack.flame");
}

TEST_F(Cli, SizeKeepsTheHorizontalFieldOfView) {
  const Image image = render("--size 96x200");
  EXPECT_EQ(std::pair(image.width, image.height), std::pair(96, 200));
  EXPECT_NEAR(centre_of_light(image).x, centroid, near);
  EXPECT_NEAR(centre_of_light(image).y, centroid, near);
}

TEST_F(Cli, YUpFlipsTheYAxis) {
  const Spot centre = centre_of_light(render("--y-up"));
  EXPECT_NEAR(centre.x, centroid, near);
  EXPECT_NEAR(centre.y, -centroid, near);
}

TEST_F(Cli, OneSeedGivesTheSamePixelsHoweverTheWorkIsShared) {
  const Image alone = render("--quality 200 --seed 7 --threads 1");
  for (const std::string options : {"--threads 1", "--threads 2", "--threads 5", "--plot direct", "--plot binned"}) {
    EXPECT_TRUE(render("--quality 200 --seed 7 " + options) == alone) << options;
  }
  EXPECT_FALSE(render("--quality 200 --seed 18446744073709551615") == alone);
}

TEST_F(Cli, OptionsChangeThePixelsButNotTheView) {
  const Image plain = render();
  for (const char* options : {"--supersample 3", "--early-clip", "--quality 60", "--precision double --seed 1"}) {
    const Image image = render(options);
    EXPECT_FALSE(image == plain) << options;
    EXPECT_NEAR(centre_of_light(image).x, centroid, near) << options;
  }
}

TEST_F(Cli, TheLastOfARepeatedOptionCounts) { EXPECT_EQ(render("--size 8x8 --size 12x6").width, 12); }

TEST_F(Cli, ATerminalGetsAProgressBar) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "no pseudo-terminals here";
  // Held open until the program is done, so that the reader sees the end only then.
  const int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY | O_CLOEXEC);
  ASSERT_GE(screen, 0);
  std::string shown;
  // A render far too long to finish is stopped once it has said how long is left.
  std::thread viewer([&] {
    std::array<char, 256> buffer{};
    for (ssize_t size = 0; (size = read(terminal, buffer.data(), buffer.size())) > 0;) {
      shown.append(buffer.data(), size);
      if (contains(shown, " left")) folder.write("seen", "");
    }
  });
  run("'" FLAMBEAU_PROGRAM "' render one.flame --quality 1e8 --threads 1 2>" + std::string(ptsname(terminal)) +
      " &\nfor tenth in $(seq 600); do [ -e seen ] || sleep 0.1; done; kill $!; wait");
  close(screen);
  viewer.join();
  close(terminal);
  EXPECT_TRUE(contains(shown, "....]   0%"));
  EXPECT_TRUE(contains(shown, " left"));
  EXPECT_EQ(folder.listing(), "one.flame pack.flame seen");
}

}  // namespace
}  // namespace flambeau::test
