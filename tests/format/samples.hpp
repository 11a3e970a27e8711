#pragma once

// Small flames to read, put together from parts.

#include <gtest/gtest.h>

#include <string>

#include "flambeau/file.hpp"
#include "support/messages.hpp"

namespace flambeau::test {

inline const std::string flam3 = R"(version="FLAM3-LNX-v3.1.1" )";
inline const std::string fractorium = R"(version="EMBER-WIN-1.0.0.20" )";
inline const std::string apophysis = R"(version="Apophysis 2.09" )";
inline const std::string apophysis7x = R"(version="Apophysis 7x Version 15D" )";
inline const std::string jwildfire = R"(version="JWildfire V7.30" )";
inline const std::string houdini = R"(version="FLAM3H-WIN-1.1.0" )";
inline const std::string two_colors = R"(<palette count="2" format="RGB">FF0000 0000FF</palette>)";

inline std::string full_palette() {
  std::string hex;
  for (int i = 0; i < 256; ++i) hex += i % 2 == 0 ? "FF8000" : "0040C0";
  return "<palette count=\"256\">" + hex + "</palette>";
}

/// The flame's tag is on line 1, its one xform on line 2, and `children` on line 3.
inline std::string flame_xml(const std::string& attributes, const std::string& xform = R"(linear="1")",
                             const std::string& children = two_colors) {
  return "<flame " + attributes + ">\n<xform weight=\"1\" " + xform + "/>\n" + children + "\n</flame>\n";
}

inline Entry entry_of(const std::string& text, const ReadOptions& options = {}) {
  std::vector<Entry> entries = parse(text, "test.flame", options);
  EXPECT_EQ(entries.size(), 1);
  return entries.front();
}

inline Flame flame_of(const std::string& text, const ReadOptions& options = {}) {
  const Entry entry = entry_of(text, options);
  if (!entry.flame) throw Error(entry.error);
  return *entry.flame;
}

inline Xform xform_of(const std::string& attributes, const std::string& xform) {
  return flame_of(flame_xml(attributes, xform)).layers[0].xforms[0];
}

/// The names in order, with a space between them and `pre:` or `post:` for the stage.
inline std::string names_in(const Xform& xform) {
  std::string names;
  for (const Variation& v : xform.variations) {
    names += names.empty() ? "" : " ";
    names += (v.stage == Stage::pre ? "pre:" : v.stage == Stage::post ? "post:" : "") + v.name;
  }
  return names;
}

using Strings = std::vector<std::string>;

}  // namespace flambeau::test
