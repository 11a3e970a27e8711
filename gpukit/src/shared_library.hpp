#pragma once

#include <string>

#include <gpukit/error.hpp>

namespace gpukit::detail {

/// A library that stays loaded until the process ends: GPU drivers do not survive unloading.
class SharedLibrary {
 public:
  explicit SharedLibrary(std::string path);

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& path() const { return path_; }
  /// The loader's reason for not loading it.
  const std::string& failure() const { return failure_; }

  /// Converts to whichever function pointer it initialises.
  struct Symbol {
    void* address;
    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };

  Symbol optional(const char* name) const;
  Symbol operator[](const char* name) const {
    const Symbol symbol = optional(name);
    if (!symbol.address) throw Error(path_ + " is too old: it lacks " + name);
    return symbol;
  }

 private:
  std::string path_;
  void* handle_ = nullptr;
  std::string failure_;
};

}  // namespace gpukit::detail
