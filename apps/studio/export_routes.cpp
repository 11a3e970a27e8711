// Pictures and videos for files, and the queue in which they are rendered.

#include <fmt/format.h>

#include <algorithm>

#include "flambeau/system.hpp"
#include "studio/files.hpp"
#include "studio/queue_edits.hpp"
#include "studio/queue_runner.hpp"
#include "studio/thumbnail.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio::queue {
namespace {

struct Queue {
  explicit Queue(const Workshop& shop) : runner(folder, shop.right_of_way, shop.settings.threads) {}

  const Folder folder{os::state_folder()};
  Runner runner;
};

std::string thumbnail_of(Flame flame) {
  const double scale = 128.0 / std::max(flame.width, flame.height);
  flame.resize(std::max(static_cast<int>(flame.width * scale), 1), std::max(static_cast<int>(flame.height * scale), 1));
  return thumbnail(std::move(flame));
}

/// Throws an Error if the job is sure to fail. Gives its id.
std::string add_job(const Folder& folder, const Workshop& shop, const Json& asked) {
  check_unclaimed(folder.list(), typed_path(asked.at("path")));
  const std::filesystem::path path = path_to_write(asked);
  Record record{.stamp = asked.value("replace", false) ? stamp_of(path) : "", .device = shop.settings.device};
  record.aim_at(path);
  const Job job(asked, is_video(path), shop.images, shop.sounds);
  if (is_video(path)) {
    check_movie(job.reel->timeline(), path, job.movie_options(record.device, shop.settings.threads));
    record.frames = job.reel->timeline().frames();
  } else {
    plan_picture(job.flame, path, job.options);
  }
  std::tie(record.width, record.height, record.dpi) = std::tie(job.flame.width, job.flame.height, job.options.save.dpi);
  Files files = pack(asked, shop.images, shop.sounds);
  files[thumbnail_name] = thumbnail_of(job.flame);
  return enqueue(folder, record, files);
}

/// So that the user is asked once about all the `paths` of a series. Gives those that may be replaced.
Json check_series(const Folder& folder, const Json& asked) {
  const std::vector<Record> records = folder.list();
  std::vector<std::string> taken;
  for (const std::string& name : asked.at("paths").get<std::vector<std::string>>()) {
    const std::filesystem::path path = typed_path(name);
    check_unclaimed(records, path);
    if (exists(path)) taken.push_back(name);
  }
  if (taken.empty() || asked.value("replace", false)) return taken;
  throw Conflict(fmt::format("\"{}\" exists{}.", typed_path(taken.front()).string(),
                             taken.size() > 1 ? fmt::format(", and {} more of the series", taken.size() - 1) : ""));
}

/// What has become of a finished job's file, if anything has.
std::string fate_of(const Record& record) {
  const std::string stamp = stamp_of(record.target());
  return stamp == record.stamp ? "" : stamp.empty() ? "The file has gone." : "The file has been changed since.";
}

/// As queue.d.ts has it.
Reply status_of(const Queue& queue) {
  const Json progress = queue.folder.progress();
  Json jobs = Json::array();
  for (const Record& record : queue.folder.list()) {
    if (record.state == State::removed) continue;
    Json job = {{"id", record.id},
                {"state", record.state},
                {"path", record.target().string()},
                {"name", record.target().filename().string()},
                {"width", record.width},
                {"height", record.height},
                {"frames", record.frames},
                {"dpi", record.dpi},
                {"ended", record.ended},
                {"keeps", record.keeps},
                {"working", false},
                {"share", record.share},
                {"seconds_left", record.seconds_left},
                {"error", record.state == State::done ? fate_of(record) : record.error}};
    if (record.is_pending() && progress.contains(record.id)) job.update(progress.at(record.id));
    jobs.push_back(std::move(job));
  }
  return as_json({{"jobs", jobs}, {"fault", queue.runner.fault()}});
}

Reply download(const Record& record) {
  if (record.state != State::done) throw Error("that job is not finished");
  if (const std::string fate = fate_of(record); !fate.empty()) throw Error(fate);
  return {.type = "application/octet-stream", .file = record.target()};
}

}  // namespace
}  // namespace flambeau::studio::queue

namespace flambeau::studio {

void add_export_routes(Routes& routes, Workshop& shop) {
  for (const std::string extension : {".mp4", ".webm", ".mov", ".gif"})
    shop.start["codecs"][extension] = codecs_for("video" + extension);
  const auto own = std::make_shared<queue::Queue>(shop);
  const queue::Folder& folder = own->folder;
  routes.add("export", [&, own](const Json& asked) {
    const std::string id = queue::add_job(folder, shop, asked);
    own->runner.wake();
    return as_json(id);
  });
  routes.add("export_series", [&](const Json& asked) { return as_json(queue::check_series(folder, asked)); });
  routes.add("status", [own](const Json&) { return status_of(*own); });
  routes.add("change_jobs", [&, own](const Json& asked) {
    for (const Json& id : asked.at("ids")) act(folder, asked.at("action"), id, shop.settings.device);
    own->runner.wake();
    return as_json(true);
  });
  routes.add("move_job", [&, own](const Json& asked) {
    move_to(folder, asked.at("id"), asked.at("to"));
    own->runner.wake();
    return as_json(true);
  });
  routes.add("job_flames", [&](const Json& asked) {
    return as_json(queue::unpack_flames(folder.of(folder.find(asked.at("id")).id), shop.images));
  });
  routes.add_link("job_thumbnail", [&](const Request& request) {
    return Reply{os::contents_of(folder.of(folder.find(request.name).id) / queue::thumbnail_name), "image/jpeg"};
  });
  routes.add_link("exported", [&](const Request& request) { return queue::download(folder.find(request.name)); });
  routes.before_end([own] { own->runner.stop_and_wait(); });
}

}  // namespace flambeau::studio
