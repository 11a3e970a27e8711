// Stands in for NVIDIA's driver. Its memory is the host's and its kernels do nothing. $STUB_CUDA describes it, as the
// driver's version and the card's architecture: "12040 86". With $STUB_CUDA_FAILS, the function of that name fails.
// It takes the code of stubs/nvrtc.cpp by NVIDIA's rules of compatibility, and appends each to the file $STUB_CUDA_LOG.

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>

namespace {

constexpr int success = 0, failure = 999;

struct Card {
  int driver = 13000, architecture = 90;
};

Card card() {
  Card described;
  if (const char* text = std::getenv("STUB_CUDA"))
    std::istringstream(text) >> described.driver >> described.architecture;
  return described;
}

int result_of(const char* function) {
  const char* const failing = std::getenv("STUB_CUDA_FAILS");
  return failing && std::strcmp(failing, function) == 0 ? failure : success;
}

template <class Value>
int answer(Value* place, Value value) {
  *place = value;
  return success;
}

thread_local void* current = nullptr;
int handle = 0;

}  // namespace

#define DOES_NOTHING(name) \
  int name() { return result_of(#name); }
#define MAKES_A_HANDLE(name) \
  int name(void** made) { return answer<void*>(made, &handle) + result_of(#name); }

extern "C" {

int cuDriverGetVersion(int* version) { return answer(version, card().driver); }
int cuGetErrorName(int, const char** name) { return answer(name, "CUDA_ERROR_UNKNOWN"); }
int cuGetErrorString(int, const char** text) { return answer(text, "the stub refuses"); }
int cuDeviceGetCount(int* count) { return answer(count, 1); }
int cuDeviceGet(int* device, int ordinal) { return answer(device, ordinal); }
int cuDeviceTotalMem_v2(std::size_t* bytes, int) { return answer(bytes, std::size_t{4} << 30); }
int cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  return cuDeviceTotalMem_v2(free, 0) + answer(total, *free);
}
int cuCtxGetCurrent(void** context) { return answer(context, current); }
int cuCtxSetCurrent(void* context) { return answer(&current, context); }
int cuEventElapsedTime(float* milliseconds, void*, void*) { return answer(milliseconds, 1.0F); }
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, void*, int, std::size_t) { return answer(blocks, 1); }
int cuMemAlloc_v2(void** memory, std::size_t bytes) { return answer(memory, std::calloc(bytes, 1)); }

int cuDeviceGetName(char* name, int size, int) {
  std::strncpy(name, "Stub", size);
  return success;
}

int cuDeviceGetAttribute(int* value, int which, int) {
  switch (which) {
    case 16: return answer(value, 4);
    case 75: return answer(value, card().architecture / 10);
    case 76: return answer(value, card().architecture % 10);
    default: return answer(value, 64 << 10);
  }
}

int cuMemFree_v2(void* memory) {
  std::free(memory);
  return success;
}

int cuMemcpyAsync(void* to, const void* from, std::size_t bytes, void*) {
  std::memcpy(to, from, bytes);
  return success;
}

int cuModuleLoadData(void** module, const char* image) {
  std::string kind;
  int version = 0, architecture = 0;
  std::istringstream(image) >> kind >> version >> architecture;
  const Card own = card();
  const bool fits = kind == "ptx" ? version <= own.driver && architecture <= own.architecture
                                  : version / 1000 <= own.driver / 1000 && architecture == own.architecture;
  if (const char* log = std::getenv("STUB_CUDA_LOG")) std::ofstream(log, std::ios::app) << image << '\n';
  return fits ? answer<void*>(module, &handle) + result_of("cuModuleLoadData") : failure;
}

// clang-format off
MAKES_A_HANDLE(cuDevicePrimaryCtxRetain) MAKES_A_HANDLE(cuStreamCreate) MAKES_A_HANDLE(cuEventCreate)
MAKES_A_HANDLE(cuModuleGetFunction)

DOES_NOTHING(cuInit) DOES_NOTHING(cuDevicePrimaryCtxRelease_v2) DOES_NOTHING(cuCtxSynchronize)
DOES_NOTHING(cuStreamDestroy_v2) DOES_NOTHING(cuStreamSynchronize) DOES_NOTHING(cuStreamWaitEvent)
DOES_NOTHING(cuEventDestroy_v2) DOES_NOTHING(cuEventRecord) DOES_NOTHING(cuEventSynchronize) DOES_NOTHING(cuEventQuery)
DOES_NOTHING(cuMemHostAlloc) DOES_NOTHING(cuMemAllocManaged) DOES_NOTHING(cuMemFreeHost) DOES_NOTHING(cuMemsetD8Async)
DOES_NOTHING(cuMemcpy2DUnaligned_v2) DOES_NOTHING(cuMemcpy3D_v2)
DOES_NOTHING(cuArray3DCreate_v2) DOES_NOTHING(cuArray3DGetDescriptor_v2) DOES_NOTHING(cuArrayDestroy)
DOES_NOTHING(cuMipmappedArrayCreate) DOES_NOTHING(cuMipmappedArrayGetLevel) DOES_NOTHING(cuMipmappedArrayDestroy)
DOES_NOTHING(cuSurfObjectCreate) DOES_NOTHING(cuSurfObjectGetResourceDesc) DOES_NOTHING(cuSurfObjectDestroy)
DOES_NOTHING(cuTexObjectCreate) DOES_NOTHING(cuTexObjectDestroy)
DOES_NOTHING(cuGraphicsUnregisterResource) DOES_NOTHING(cuGraphicsMapResources) DOES_NOTHING(cuGraphicsUnmapResources)
DOES_NOTHING(cuGraphicsResourceGetMappedPointer_v2)
DOES_NOTHING(cuModuleUnload) DOES_NOTHING(cuFuncGetAttribute) DOES_NOTHING(cuFuncSetAttribute)
DOES_NOTHING(cuLaunchKernel)
// clang-format on
}
