#pragma once

// Seeded flam3 genomes, and a way to run flam3-genome on them. It needs no library.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "support/printed_genomes.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace flambeau::test {

struct GenomeOptions {
  int count = 2;
  int time_step = 1;
  bool motions = true;
  /// All are smooth and share their ways of interpolating. flam3 can only take this as keyframes: in a sequence of
  /// more than three it reads outside them.
  bool smooth = false;
};

class GenomeMaker {
 public:
  GenomeMaker(unsigned seed, GenomeOptions options) : random_(seed), options_(options) {}

  std::string document() {
    std::string xml = "<flames>\n", ways;
    for (int i = 0; i < options_.count; ++i) {
      if (i == 0 || !options_.smooth) ways = interpolation();
      xml += flame(i * options_.time_step, ways);
    }
    return xml + "</flames>\n";
  }

 private:
  using Words = std::vector<std::string>;

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int count) { return below(count) == 0; }
  template <class Item>
  const Item& any_of(const std::vector<Item>& items) {
    return items[below(items.size())];
  }
  static std::string text(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
  }
  std::string numbers(const std::string& name, double low, double high, int count = 1) {
    std::string list;
    for (int i = 0; i < count; ++i)
      list += (i > 0 ? " " : "") + std::to_string(low + (high - low) * below(100000) / 1e5);
    return text(name, list);
  }

  std::string interpolation() {
    std::string ways = options_.smooth ? text("interpolation", "smooth") : "";
    ways += text("interpolation_type", any_of(Words{"log", "log", "log", "linear", "linear", "old", "older"}));
    // flam3's sweep is broken on a spline.
    ways +=
        text("palette_interpolation", any_of(Words{"hsv", "rgb", "hsv_circular", options_.smooth ? "hsv" : "sweep"}));
    return ways + (one_in(2) ? numbers("hsv_rgb_palette_blend", 0, 1) : "");
  }

  /// A name, then the parameters.
  const Words& variation() {
    static const std::vector<Words> all{{"linear"},
                                        {"linear"},
                                        {"swirl"},
                                        {"spherical"},
                                        {"polar"},
                                        {"fan"},
                                        {"rings"},
                                        {"pre_blur"},
                                        {"julian", "julian_power", "julian_dist"},
                                        {"ngon", "ngon_sides", "ngon_power"},
                                        {"blob", "blob_low", "blob_high", "blob_waves"},
                                        {"curl", "curl_c1", "curl_c2"},
                                        {"rings2", "rings2_val"},
                                        {"fan2", "fan2_x", "fan2_y"},
                                        {"rectangles", "rectangles_x", "rectangles_y"},
                                        {"pdj", "pdj_a", "pdj_c"},
                                        {"perspective", "perspective_angle", "perspective_dist"},
                                        {"flower", "flower_petals", "flower_holes"},
                                        {"super_shape", "super_shape_m", "super_shape_n1", "super_shape_holes"},
                                        {"pie", "pie_slices"},
                                        {"lazysusan", "lazysusan_x", "lazysusan_spin"},
                                        {"oscilloscope", "oscope_frequency"}};
    return any_of(all);
  }

  /// No weight changes its sign, at which flam3 would pad in another way.
  std::string motion(const Words& moved) {
    std::string xml = "<motion" + text("motion_frequency", std::to_string(1 + below(3)));
    xml += text("motion_function", any_of(Words{"sin", "triangle", "hill"}));
    for (const std::string& name : moved) xml += one_in(2) ? numbers(name, -0.09, 0.09) : "";
    for (const char* name : {"color", "color_speed", "opacity", "sinusoidal"})
      xml += one_in(3) ? numbers(name, -0.2, 0.2) : "";
    for (const char* name : {"coefs", "post"}) xml += one_in(3) ? numbers(name, -0.3, 0.3, 6) : "";
    return xml + "/>";
  }

  /// `followers` is 0 for a final.
  std::string xform(int followers) {
    const std::string name = followers > 0 ? "xform" : "finalxform";
    std::string xml = "<" + name + (followers > 0 ? numbers("weight", 0.3, 1) : "");
    xml += numbers("color", 0, 1);
    if (one_in(3)) {
      xml += text("symmetry", any_of(Words{"0", "1", "-0.5", "0.5"}));
    } else {
      xml += numbers("color_speed", 0, 1);
      xml += text("animate", one_in(3) ? "0" : "1");
    }
    if (one_in(3)) xml += numbers("opacity", 0.6, 1);
    std::set<Words> chosen{{one_in(2) ? "horseshoe" : "bubble"}};
    Words moved;
    for (int count = below(4); count > 0; --count) chosen.insert(variation());
    for (const Words& names : chosen) {
      xml += names[0] == "swirl" ? numbers(names[0], -1, -0.2) : numbers(names[0], 0.2, 1);
      for (std::size_t i = 1; i < names.size(); ++i) xml += numbers(names[i], 0.5, 4);
      moved.insert(moved.end(), names.begin(), names.end());
    }
    const Words special{"1 0 0 1 0 0", "-1 0 0 -1 0 0", "-1 0 0 1 0.5 0", "0 0 0.3 0.4 0 1"};
    xml += one_in(4) ? text("coefs", any_of(special)) : numbers("coefs", -1, 1, 6);
    if (one_in(3)) xml += numbers("post", -1, 1, 6);
    if (followers > 0 && one_in(3)) xml += numbers("chaos", 0.1, 2, 1 + below(followers));
    xml += ">";
    for (int count = options_.motions && one_in(3) ? 1 + below(2) : 0; count > 0; --count) xml += motion(moved);
    return xml + "</" + name + ">\n";
  }

  std::string flame(int time, const std::string& ways) {
    std::string xml = "<flame" + text("time", std::to_string(time)) + text("size", "64 48") + ways;
    xml += numbers("center", -1, 1, 2);
    xml += numbers("rotate", -400, 400);
    xml += numbers("background", 0.2, 0.4, 3);
    xml += numbers("scale", 15, 30);
    for (const char* name : {"zoom", "filter", "vibrancy", "highlight_power", "estimator_curve", "gamma_threshold",
                             "temporal_filter_width"}) {
      xml += numbers(name, 0.3, 0.9);
    }
    for (const char* name : {"quality", "brightness", "gamma", "estimator_radius"}) xml += numbers(name, 2, 5);
    xml += text("temporal_samples", std::to_string(840 * (2 + below(2)))) + ">\n";
    const int count = 1 + below(4);
    // flam3's stagger divides by one less than the number of xforms.
    for (int i = 0; i < std::max(count, time == 0 ? 1 : 2); ++i) xml += xform(count);
    if (one_in(2)) xml += xform(0);
    for (int i = 0; i < 256; ++i)
      xml += "<color" + text("index", std::to_string(i)) + numbers("rgb", 0, 255, 3) + "/>\n";
    return xml + "</flame>\n";
  }

  std::mt19937 random_;
  GenomeOptions options_;
};

inline std::string genomes(unsigned seed, GenomeOptions options = {}) { return GenomeMaker(seed, options).document(); }

inline const std::string real_flam3_genome = "/usr/bin/flam3-genome";
/// A test that needs it begins with `if (!has_flam3_genome()) GTEST_SKIP();`.
inline bool has_flam3_genome() { return std::filesystem::exists(real_flam3_genome); }

/// What `command` prints with `variables`, such as "sequence=in.flam3 nframes=3", in a folder that has `files`.
inline std::string run_genome(const std::string& variables, const std::map<std::string, std::string>& files,
                              const std::string& command = real_flam3_genome) {
  const Scratch folder;
  for (const auto& [name, content] : files) folder.write(name, content);
  const std::string line = "cd '" + folder.path().string() + "' && env " + variables + " " + command + " >out 2>err";
  EXPECT_EQ(shell(line), 0) << line << '\n' << folder.read("err");
  return folder.read("out");
}

}  // namespace flambeau::test
