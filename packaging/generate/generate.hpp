#pragma once

#include <string>

namespace flambeau::generate {

/// The module of dataclasses that mirror flame.hpp.
std::string python_records();
/// The tables of every setting, in Markdown.
std::string settings_tables();

}  // namespace flambeau::generate
