#pragma once

// Every JSON document that the program writes. Scripts rely on these keys: add to them, never change them.

#include <string>
#include <vector>

#include "command.hpp"
#include "flambeau/file.hpp"
#include "flambeau/settings.hpp"
#include "flambeau/still.hpp"
#include "flambeau/variations.hpp"

namespace flambeau::cli {

/// The --json flag. It sets `wanted`, which must outlive it.
Option json_flag(bool& wanted);

std::string flames_json(const std::vector<Entry>& entries);
std::string variations_json(const std::vector<VariationInfo>& list);
std::string settings_json(const std::vector<SettingInfo>& list, bool with_values);
std::string stats_json(const JobStats& stats, double total_seconds);

}  // namespace flambeau::cli
