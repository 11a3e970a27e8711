// OpenGL is loaded on first use, so nothing in gpukit::gl needs its headers to build. Everything there acts on the
// calling thread's current context, which must be OpenGL 4.5 or later and must outlive what is made in it.
#pragma once

#include <string>

#include <gpukit/error.hpp>

namespace gpukit::gl {

/// For programs that have no context of their own: one with no window, on the first EGL device that offers it.
/// It is current on the thread that made it.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// The driver's name for the device.
  const std::string& renderer() const { return renderer_; }

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
  std::string renderer_;
};

}  // namespace gpukit::gl
