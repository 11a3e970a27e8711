// Pictures and videos for files.

#include "studio/export.hpp"
#include "studio/files.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

/// A video of the `reel`; or a picture of its `frame`, or of a `flame`.
ExportJob job_of(Workshop& shop, const Json& asked) {
  ExportJob job{.path = path_to_write(asked), .codec = asked.value("codec", "")};
  if (is_video(job.path) || asked.contains("frame")) {
    job.reel = shop.reel_of(asked);
  } else {
    job.flame = shop.sized_flame(asked, most_int);
  }
  if (job.reel && !is_video(job.path)) {
    const int number = whole_of(asked, "frame", 0, Timeline::most_frames);
    job.flame = job.reel->timeline().frame(number);
    job.options.render.motion = job.reel->timeline().motion(number);
  }
  if (asked.value("deep", false)) job.options.depth = is_video(job.path) ? 10 : 16;
  job.options.transparent = asked.value("transparent", false);
  job.options.render.denoise = asked.value("denoise", false);
  job.options.embeds = asked.value("embeds", true);
  job.options.force = asked.value("replace", false);
  return job;
}

Reply status_of(const Exporter& exporter) {
  const Exporter::Status status = exporter.status();
  return as_json(
      {{"state", status.state}, {"share", status.share}, {"path", status.path.string()}, {"error", status.error}});
}

}  // namespace

void add_export_routes(Routes& routes, Workshop& shop) {
  for (const std::string extension : {".mp4", ".webm", ".mov", ".gif"})
    shop.start["codecs"][extension] = codecs_for("video" + extension);
  const auto exporter = std::make_shared<Exporter>(shop.settings.device, shop.settings.threads);
  routes.add("export", [&, exporter](const Json& asked) {
    exporter->start(job_of(shop, asked));
    return status_of(*exporter);
  });
  routes.add("cancel", [exporter](const Json&) {
    exporter->cancel();
    return status_of(*exporter);
  });
  routes.add("status", [exporter](const Json&) { return status_of(*exporter); });
  routes.add_link("exported", [exporter](const Request&) {
    const Exporter::Status status = exporter->status();
    if (status.state != "done") throw Error("nothing has been exported");
    return Reply{.type = "application/octet-stream", .file = status.path};
  });
  routes.before_end([exporter] { exporter->cancel_and_wait(); });
}

}  // namespace flambeau::studio
