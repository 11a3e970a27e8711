#pragma once

#include <string>
#include <vector>

#include "flambeau/animation.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "flambeau/tracks.hpp"
#include "support/genomes.hpp"

namespace flambeau::test {

inline std::vector<Flame> flames_in(const std::string& xml) {
  std::vector<Flame> flames;
  for (const Entry& entry : parse(xml, "test")) {
    if (!entry.flame) throw Error(entry.error);
    flames.push_back(*entry.flame);
  }
  return flames;
}

inline Flame plain(double time = 0) {
  return {.time = time, .layers = {{.xforms = {{.variations = {Variation{}}}}, .palette = {{{1, 0, 0}, {0, 0, 1}}}}}};
}

inline Flame plain_with(const Xform& xform) {
  Flame flame = plain();
  flame.layers[0].xforms = {xform};
  return flame;
}

inline Flame following(Flame flame, const std::vector<std::string>& curves) {
  for (const std::string& curve : curves) add_track(flame, parse_track(curve));
  return flame;
}

inline Flame plain_following(const std::vector<std::string>& curves) { return following(plain(), curves); }

template <class Change>
Flame changed(Flame flame, Change change) {
  change(flame);
  return flame;
}

inline Xform first_xform(const Flame& flame) { return flame.layers.at(0).xforms.at(0); }

/// The variations' names in order, with `|` after each xform and `/` after each list of them.
inline std::string structure_of(const Flame& flame) {
  std::string text;
  for (const Layer& layer : flame.layers) {
    for (const auto* list : {&layer.xforms, &layer.finals}) {
      for (const Xform& xform : *list) {
        for (const Variation& v : xform.variations) {
          text += (v.stage == Stage::pre ? "pre:" : v.stage == Stage::post ? "post:" : "") + v.name + " ";
        }
        text += "| ";
      }
      text += "/ ";
    }
  }
  return text;
}

}  // namespace flambeau::test
