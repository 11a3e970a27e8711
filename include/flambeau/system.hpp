#pragma once

// What a program around the library needs of the operating system, beyond standard C++.

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace flambeau::os {

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// From now on Ctrl-C, SIGTERM and a hang-up only take note. A second Ctrl-C ends the process at once.
void defer_signals();
/// Throws Interrupted if one has come.
void check_signals();
/// Ends the process as the signal would have.
[[noreturn]] void die_of_signal();
/// From now on a write past `ulimit -f` fails like any other, and does not end the process.
void survive_file_size_limit();

/// Makes the standard streams binary, and lets a console show UTF-8 and escape sequences.
void prepare_console();
/// Whether Windows has opened a console for this program alone.
bool was_double_clicked();
/// Nothing if `stream` is not a terminal.
std::optional<int> terminal_columns(std::FILE* stream);

/// The characters that a file's name cannot have.
std::string_view unfit_for_names();
/// All of a plain file, which may meanwhile be replaced. Throws an Error that names it.
std::string contents_of(const std::filesystem::path& file);
/// Waits a moment if a virus scanner holds something in it. Throws an Error.
void rename_folder(const std::filesystem::path& from, const std::filesystem::path& to);

void set_environment(const char* name, const char* value);
std::filesystem::path program_path();
/// Empty if there is none.
std::filesystem::path home_folder();
/// Where this user's kernels and thumbnails go, which can be made again. It is empty if nothing is to be kept.
std::filesystem::path cache_folder();
/// Where the studio keeps what cannot, such as its queue. Neither folder need exist yet.
std::filesystem::path state_folder();
std::int64_t process_id();
/// From now on `action` runs in each child that is forked.
void in_forked_child(void (*action)());
std::tm local_time();

/// 128 bits that nobody can guess, in hexadecimal.
std::string random_token();
/// Lets a socket take a port that has just been left, yet share it with no other program.
void claim_port(std::uintptr_t socket);
/// Opens an address in the desktop's browser, if there is one, and lets no other user learn it. It must need no
/// escaping in HTML. Throws an Error if that cannot be done.
void open_browser(const std::string& address);

/// It stays loaded, because drivers do not survive unloading.
class SharedLibrary {
 public:
  /// Whether the libraries that it loads may use its symbols.
  enum class Symbols { own, shared };

  /// Throws an Error with the system's reason.
  explicit SharedLibrary(const std::filesystem::path& path, Symbols symbols = Symbols::own);

  /// Null if there is none.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  void* handle_;
};

}  // namespace flambeau::os
