#include "flam3/tools.hpp"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <sstream>

#include "support/shell.hpp"

namespace flambeau::test {

Tools::Tools() { folder.write("keys.flame", "<flames>\n" + keyframe(0) + keyframe(2) + keyframe(4) + "</flames>\n"); }

std::string Tools::ours(const std::string& script) {
  return "PATH='" + std::filesystem::path(FLAMBEAU_PROGRAM).replace_filename("flam3").string() + "':$PATH\n" + script;
}

void BesideFlam3::SetUp() {
  static const bool installed = shell("flam3-genome --version 2>/dev/null | grep -q 'FLAM3-.*3\\.1'") == 0;
  if (!installed) GTEST_SKIP() << "flam3 3.1 is not installed (Debian's flam3-utils)";
}

std::string keyframe(double time, const std::string& settings) {
  const double c = 0.55 * std::cos(0.6 * time), s = 0.55 * std::sin(0.6 * time);
  std::ostringstream xml;
  xml << "<flame time='" << time << "' size='48 32' scale='" << 13 + time << "' center='" << 0.15 * (time - 2)
      << " 0' rotate='" << 10 * time << "' estimator_radius='0' gamma='2.5' " << settings << ">\n"
      << "<xform weight='1' color='0' linear='1' coefs='" << c << ' ' << s << ' ' << -s << ' ' << c << " -0.5 -0.3'/>\n"
      << "<xform weight='" << 1 + time / 4 << "' color='0.5' linear='1' coefs='0.4 0 0 0.4 0.6 -0.3'/>\n"
      << "<xform weight='1' color='1' swirl='" << 0.2 * time << "' linear='0.7' coefs='0.4 0 0 0.4 0 0.5'/>\n";
  for (int i = 0; i < 256; ++i) {
    xml << "<color index='" << i << "' rgb='" << 255 - i << ' ' << 60 + 30 * time << ' ' << i << "'/>\n";
  }
  return xml.str() + "</flame>\n";
}

double distance(const Image& a, const Image& b) {
  if (a.width != b.width || a.pixels.size() != b.pixels.size()) return std::numeric_limits<double>::quiet_NaN();
  double squares = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) squares += std::pow(a.pixels[i] - b.pixels[i], 2);
  return std::sqrt(squares / static_cast<double>(a.pixels.size()));
}

}  // namespace flambeau::test
