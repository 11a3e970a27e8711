#include "picture_options.hpp"

#include "values.hpp"

namespace flambeau::cli {

std::vector<Option> PictureOptions::with_options(std::vector<Option> others) {
  others.insert(
      others.end(),
      {settings_.option(),
       {"--denoise", "", "Smooth away grain, less and less as samples grow; replaces density estimation",
        [this](Text) { job_.render.denoise = true; }},
       {"--depth", "BITS", "In a channel: 8 or 16 for PNG, half or float for OpenEXR, 8 or 10 for video",
        [this](Text v) {
          job_.depth = read_choice<int>(v, {{"8", 8}, {"10", 10}, {"16", 16}, {"half", 16}, {"32", 32}, {"float", 32}});
        }},
       {"--transparent", "", "Give the picture alpha in place of its background",
        [this](Text) { job_.transparent = true; }},
       {"--no-flame", "", "Leave the flame's parameters out of the picture", [this](Text) { job_.embeds = false; }},
       {"--dpi", "N", "Record this resolution for printing", [this](Text v) { job_.save.dpi = read_positive(v); }},
       {"--jpeg-quality", "N", "From 1 to 100 (default: 95)",
        [this](Text v) { job_.save.jpeg_quality = read_int(v, 1, 100); }}});
  return others;
}

JobOptions PictureOptions::job_options(const RenderOptions& render, int threads, const Force& force) const {
  JobOptions job = job_;
  job.render = render;
  job.render.denoise = job_.render.denoise;
  job.save.threads = threads;
  job.force = force.given;
  return job;
}

std::vector<Option> with_poster_options(std::vector<Option> others, RenderOptions& options) {
  others.insert(others.end(), {{"--crop", "X,Y,W,H", "Only these pixels of the picture, at full size",
                                [&options](Text v) { options.crop = read_region(v); }},
                               {"--memory-limit", "SIZE",
                                "Such as 4GB; a picture that needs more is done in bands (default: what is free)",
                                [&options](Text v) { options.memory_limit = read_bytes(v); }}});
  return others;
}

}  // namespace flambeau::cli
