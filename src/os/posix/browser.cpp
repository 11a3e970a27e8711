#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <memory>
#include <thread>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "os/process.hpp"

namespace flambeau::os {
namespace {

/// A new page in `folder` that only this user can read, and that leads to `address`; or nothing if it cannot be made.
std::optional<std::string> private_redirect(const char* folder, const std::string& address) {
  if (folder == nullptr || *folder != '/') return std::nullopt;
  constexpr std::string_view suffix = ".html";
  std::string path = fmt::format("{}/flambeau-studio-XXXXXX{}", folder, suffix);
  const int file = mkostemps(path.data(), suffix.size(), O_CLOEXEC);
  if (file < 0) return std::nullopt;
  const std::string page = fmt::format(
      "<!doctype html>\n<title>Flambeau</title>\n<meta http-equiv=\"refresh\" content=\"0;url={0}\">\n"
      "<a href=\"{0}\">Open the studio</a>\n",
      address);
  // Some file systems ignore permissions.
  struct stat status {};
  const bool is_written = fstat(file, &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0 &&
                          write(file, page.data(), page.size()) == std::ssize(page);
  if (close(file) == 0 && is_written) return path;
  unlink(path.c_str());
  return std::nullopt;
}

}  // namespace

void open_browser(const std::string& address) {
  // Without a display, xdg-open would take over the terminal with a text browser.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  const std::optional<std::filesystem::path> opener = find_program("xdg-open");
  if (!opener) return;
  // Every user can read a command line, so the browser is given a file. One in a Snap, as Ubuntu's are, can read
  // neither /tmp nor hidden folders.
  std::optional<std::string> page = private_redirect(std::getenv("HOME"), address);
  if (!page) page = private_redirect("/tmp", address);
  if (!page) throw Error("no private file can be written in your home folder or /tmp");

  // The shell removes the page when its input ends, which it does however this process ends.
  const std::string script = R"(trap : HUP INT TERM; "$0" "$1" & read -r nothing; command -p rm -f "$1")";
  std::shared_ptr<Process> shell;
  try {
    shell = std::make_shared<Process>("/bin/sh", std::vector<std::string>{"-c", script, opener->string(), *page});
  } catch (const Error&) {
    unlink(page->c_str());
    throw;
  }
  std::thread([shell] {
    // Long enough for a browser to start.
    std::this_thread::sleep_for(std::chrono::minutes(2));
    shell->wait();
  }).detach();
}

}  // namespace flambeau::os
