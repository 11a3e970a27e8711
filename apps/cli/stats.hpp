#pragma once

#include <filesystem>

#include "command.hpp"
#include "flambeau/still.hpp"
#include "force.hpp"
#include "input.hpp"

namespace flambeau::cli {

/// The --stats option.
struct StatsFile {
  /// It sets this object, which must outlive it.
  Option option();
  /// Throws an Error if the file cannot or must not be written.
  void check(const Input& input, const Force& force) const;
  /// Does nothing if no file was asked for.
  void write(const JobStats& total, double total_seconds) const;

  std::filesystem::path path;
};

/// Says which device `auto` has taken.
void report_device(const std::string& asked, const DeviceInfo& device);

}  // namespace flambeau::cli
