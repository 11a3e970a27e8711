#pragma once

#include <array>

#include "animate/mixture.hpp"
#include "flame/schema.hpp"

namespace flambeau::animate {

/// As its declaration says. One that steps is left as `result` has it.
void blend(const schema::About& about, const std::array<schema::Place, most_keys>& keys, const Mixture& mixture,
           schema::Place result);

/// Every setting of a record. `key(i)` gives that of each key.
template <class Record>
void blend_settings(const auto& key, const Mixture& mixture, Record& result) {
  for (const schema::Setting<Record>& setting : schema::settings_of<Record>()) {
    if (setting.about.blend == field::Blend::step) continue;
    std::array<schema::Place, most_keys> places{};
    for (std::size_t i = 0; i < mixture.count; ++i) places[i] = setting.in(key(i));
    blend(setting.about, places, mixture, setting.in(result));
  }
}

}  // namespace flambeau::animate
