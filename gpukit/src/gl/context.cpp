#include <gpukit/gl/context.hpp>

#include <array>
#include <utility>

#include "api.hpp"

namespace gpukit::gl {
namespace {

using gpukit::detail::SharedLibrary;

SharedLibrary load(const char* name, const char* package) {
  SharedLibrary library(name);
  if (!library) throw Error(std::string(package) + " is not installed (" + library.failure() + ")");
  return library;
}

struct Egl {
  SharedLibrary library;
  void* (*address)(const char*) = library["eglGetProcAddress"];
  unsigned (*devices)(int, void**, int*) = SharedLibrary::Symbol{address("eglQueryDevicesEXT")};
  void* (*display)(unsigned, void*, const void*) = library["eglGetPlatformDisplay"];
  unsigned (*initialize)(void*, int*, int*) = library["eglInitialize"];
  unsigned (*bind_api)(unsigned) = library["eglBindAPI"];
  void* (*create)(void*, void*, void*, const int*) = library["eglCreateContext"];
  unsigned (*destroy)(void*, void*) = library["eglDestroyContext"];
  unsigned (*make_current)(void*, void*, void*, void*) = library["eglMakeCurrent"];
  void* (*current)() = library["eglGetCurrentContext"];
};

const Egl& egl() {
  static const Egl* const loaded = new Egl{load("libEGL.so.1", "EGL (libegl1)")};
  return *loaded;
}

}  // namespace

const Api& loaded_api() {
  static const Api* const loaded = new Api{load("libOpenGL.so.0", "OpenGL (libopengl0)")};
  return *loaded;
}

const Api& api() {
  const Api& gl = loaded_api();
  if (10 * gl.integer(major_version) + gl.integer(minor_version) < 45) {
    throw Error("no context of OpenGL 4.5 or later is current on this thread");
  }
  return gl;
}

HeadlessContext::HeadlessContext() {
  constexpr unsigned device_platform = 0x313F;
  constexpr unsigned desktop_opengl = 0x30A2;
  constexpr int version_4_5[] = {0x3098, 4, 0x30FB, 5, 0x3038};
  const Api& gl = loaded_api();
  std::array<void*, 32> devices{};
  int count = 0;
  if (egl().devices) egl().devices(devices.size(), devices.data(), &count);
  for (int i = 0; i < count; ++i) {
    display_ = egl().display(device_platform, devices[i], nullptr);
    if (!display_ || !egl().initialize(display_, nullptr, nullptr) || !egl().bind_api(desktop_opengl)) continue;
    context_ = egl().create(display_, nullptr, nullptr, version_4_5);
    if (!context_) continue;
    if (egl().make_current(display_, nullptr, nullptr, context_)) {
      renderer_ = gl.get_string(renderer_name);
      return;
    }
    egl().destroy(display_, context_);
  }
  throw Error("none of the " + std::to_string(count) + " EGL devices offers OpenGL 4.5: install a GPU driver or Mesa");
}

// The display stays initialised: EGL shares it with every other user in the process.
// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has loaded EGL.
HeadlessContext::~HeadlessContext() {
  if (egl().current() == context_) egl().make_current(display_, nullptr, nullptr, nullptr);
  egl().destroy(display_, context_);
}

}  // namespace gpukit::gl
