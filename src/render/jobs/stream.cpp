#include <fmt/format.h>

#include <limits>
#include <numeric>

#include "flambeau/movie.hpp"
#include "flambeau/system.hpp"
#include "media/ffmpeg_run.hpp"
#include "media/paced_frames.hpp"
#include "os/stream.hpp"
#include "render/jobs/settings.hpp"
#include "render/jobs/shoot.hpp"

namespace flambeau {
namespace {

[[noreturn]] void refuse_to_stream(std::string_view cause) { throw Error(fmt::format("cannot stream: {}", cause)); }

std::filesystem::path ffmpeg_for_stream(const MovieOptions& options, std::FILE* output) {
  if (options.job.render.team != nullptr) refuse_to_stream("one process must render all the frames");
  if (options.skip_existing) refuse_to_stream(fmt::format("{} needs files", options.job.names.skip_existing));
  if (os::terminal_columns(output)) refuse_to_stream("the output is a terminal; pipe it to a player, as in | ffplay -");
  const std::optional<std::filesystem::path> program = os::find_program("ffmpeg");
  if (!program) refuse_to_stream("there is no ffmpeg in PATH");
  return *program;
}

}  // namespace

JobStats stream_movie(const Timeline& timeline, const MovieOptions& options, const StreamOptions& stream) {
  const std::filesystem::path program = ffmpeg_for_stream(options, stream.output);
  const jobs::Reel reel(timeline, options);
  std::vector<int> frames(reel.last - reel.first + 1);
  std::iota(frames.begin(), frames.end(), reel.first);
  // As many as can be numbered, which take years.
  const int count = static_cast<int>(frames.size());
  const int rounds = stream.endless ? (std::numeric_limits<int>::max() - 2 * Timeline::most_frames) / count : 1;

  const Region pixels = jobs::pixels_of(reel.opening, options.job);
  media::FrameQueue queue(pixels.width, pixels.height, reel.format, reel.first, reel.first + rounds * count - 1);
  media::PacedFrames paced(queue, timeline.fps());
  const bool keeps_time = stream.paced.value_or(!os::is_plain_file(stream.output));
  const media::Footage footage =
      reel.footage(keeps_time ? static_cast<media::FrameSource&>(paced) : queue, reel.first, reel.last, rounds);
  std::fflush(stream.output);
  media::FfmpegRun ffmpeg(
      program, footage,
      {"-c:v", "rawvideo", "-c:a", "pcm_s16le", "-f", "nut", "-write_index", "0", "-flush_packets", "1", "pipe:1"},
      stream.output);
  const auto progress = [&](double share) {
    if (options.job.render.progress) options.job.render.progress(share);
    if (ffmpeg.has_failed() || os::reader_has_left(stream.output)) throw jobs::Cut();
  };
  JobStats stats = jobs::shoot(reel, frames, progress, &queue, rounds);
  if (os::reader_has_left(stream.output)) return stats;
  if (const std::string fault = ffmpeg.wait(); !fault.empty() && !os::reader_has_left(stream.output))
    refuse_to_stream(fault);
  return stats;
}

}  // namespace flambeau
