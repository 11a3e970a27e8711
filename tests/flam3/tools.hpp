#pragma once

#include <string>

#include "cli/program.hpp"
#include "support/decode_png.hpp"

namespace flambeau::test {

/// Scripts that call flam3's commands by name. Only PATH decides whose they get.
///
/// keys.flame has three keyframes, at times 0, 2 and 4.
class Tools : public Cli {
 protected:
  Tools();

  /// `script` with our links first on its PATH.
  static std::string ours(const std::string& script);
  PngFile png(const std::string& name) const { return read_png(folder.read(name)); }
};

/// Skips itself if flam3 is not installed.
class BesideFlam3 : public Tools {
 protected:
  void SetUp() override;
};

/// A 48x32 flame that spins, drifts and changes colour with `time`. `settings` are more attributes.
std::string keyframe(double time, const std::string& settings = "quality='5' temporal_samples='4'");

/// The root-mean-square difference between the bytes of two pictures.
double distance(const Image& a, const Image& b);

}  // namespace flambeau::test
