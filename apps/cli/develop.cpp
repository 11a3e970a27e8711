#include <fmt/format.h>

#include <memory>

#include "console.hpp"
#include "device_options.hpp"
#include "force.hpp"
#include "input.hpp"
#include "picture_options.hpp"
#include "picture_writer.hpp"
#include "progress.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

struct DevelopSettings {
  std::filesystem::path checkpoint, output;
  std::string device = "auto";
  int threads = 0;
  RenderOptions options;
  PictureOptions picture;
  Force force;
};

int run_develop(DevelopSettings& settings) {
  Renderer renderer(settings.device, settings.threads);
  const bool typed = !settings.output.empty();
  if (!typed) settings.output = settings.checkpoint.filename().replace_extension(".png");
  if (same_file(settings.output, settings.checkpoint)) {
    throw Error(fmt::format("cannot write \"{}\": it is the checkpoint", settings.output.string()));
  }
  settings.options.format = settings.picture.format_for(settings.output);
  settings.force.check(settings.output, FileKind::picture);
  const Checkpoint checkpoint(settings.checkpoint);
  PictureJob job{.flame = checkpoint.flame(),
                 .options = settings.options,
                 .save = settings.picture.save_options(settings.threads),
                 .embeds = settings.picture.embeds(),
                 .developed = true,
                 .is_unnamed = !typed};
  settings.picture.adjust(job.flame);
  job.flame.validate();
  if (!typed) settings.force.check(settings.output, job);

  PictureWriter writer;
  ProgressBar bar("");
  settings.options.stream = [&](Strip strip) {
    // Only now does it show whether the checkpoint is of a crop.
    if (!job.options.crop && (strip.rows.width != job.flame.width || strip.picture_height != job.flame.height)) {
      job.options.crop = Region{0, 0, strip.rows.width, strip.picture_height};
      if (!typed) settings.force.check(settings.output, job);
    }
    writer.stream_to(settings.output, job)(std::move(strip));
  };
  settings.options.progress = [&bar](double share_done) { bar.show(share_done); };
  renderer.develop(checkpoint, job.flame, settings.options);
  writer.finish();
  return 0;
}

}  // namespace

Command develop_command() {
  const auto settings = std::make_shared<DevelopSettings>();
  DevelopSettings& s = *settings;
  const std::vector<Option> own{
      {"CHECKPOINT", "", "A file from render --checkpoint, or from merge",
       [&s](Text v) { s.checkpoint = read_name(v); }},
      {"-o,--output", "OUT", "The .png, .jpg or .exr to write (default: named after CHECKPOINT)",
       [&s](Text v) { s.output = read_name(v); }},
      s.force.option(),
  };
  return {"develop", "Make a picture of a checkpoint, with other tone, filters, curves or background",
          with_device_options(with_poster_options(s.picture.with_options(own), s.options), s.device, s.threads),
          "  flambeau develop poster.ckpt -o poster.png --set gamma=3 brightness=6\n"
          "  flambeau develop poster.ckpt -o proof.jpg --crop 4000,2000,800,600 --set estimator_radius=0",
          [settings] { return run_develop(*settings); }};
}

}  // namespace flambeau::cli
