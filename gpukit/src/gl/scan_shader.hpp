#pragma once

namespace gpukit::gl {

/// Compiled once for each pass, after definitions of PASS, THREADS, ITEMS and the names of the passes.
inline constexpr const char* scan_shader = R"glsl(
layout(local_size_x = THREADS) in;
layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };
layout(std430, binding = 2) buffer Table { uint table[]; };

// The words by which each range starts after its binding, and the words to scan.
layout(location = 0) uniform uvec4 ranges;
#define SOURCE(i) source[ranges.x + (i)]
#define TARGET(i) target[ranges.y + (i)]
#define TABLE table[ranges.z + gl_WorkGroupID.x]
#define COUNT ranges.w
layout(location = 1) uniform uvec4 options;
#define EXCLUSIVE (options.x != 0u)
#define INITIAL options.y

// One spare word after each thread's items keeps the threads in different banks.
shared uint staged[THREADS * (ITEMS + 1)];
shared uint thread_sums[THREADS];
shared uint team_sums[THREADS / 16];
uint padded(uint i) { return i + i / ITEMS; }

// The sum over the threads before this one. Plain shared memory, so that nothing depends on the width of a subgroup.
uint threads_before(uint own) {
  uint thread = gl_LocalInvocationID.x;
  thread_sums[thread] = own;
  barrier();
  uint before = 0u;
  for (uint i = 0u; i < 15u; ++i) before += thread_sums[(thread & ~15u) + i] * uint(i < thread % 16u);
  if (thread % 16u == 15u) team_sums[thread / 16u] = before + own;
  barrier();
  for (uint team = 0u; team < THREADS / 16 - 1; ++team) before += team_sums[team] * uint(team < thread / 16u);
  return before;
}

void main() {
  uint thread = gl_LocalInvocationID.x;
  uint first = gl_WorkGroupID.x * (THREADS * ITEMS) + thread;
  uint values[ITEMS];
  // No branch guards the loads, so all of them are in flight at once.
  for (uint k = 0u; k < ITEMS; ++k) values[k] = SOURCE(min(first + k * THREADS, COUNT - 1u));
  for (uint k = 0u; k < ITEMS; ++k) values[k] *= uint(first + k * THREADS < COUNT);
  uint own = 0u;

#if PASS == REDUCE
  for (uint k = 0u; k < ITEMS; ++k) own += values[k];
  uint total = threads_before(own) + own;
  if (thread == THREADS - 1) TABLE = total;
#else

#if PASS == COMBINE
  uint offset = TABLE;
  for (uint k = 0u; k < ITEMS; ++k) values[k] += offset;
#else
#if PASS == FROM_OFFSETS
  uint running = TABLE;
#else
  uint running = INITIAL;
#endif
  for (uint k = 0u; k < ITEMS; ++k) staged[padded(thread + k * THREADS)] = values[k];
  barrier();
  for (uint k = 0u; k < ITEMS; ++k) {
    values[k] = staged[thread * (ITEMS + 1) + k];
    own += values[k];
  }
  running += threads_before(own);
  for (uint k = 0u; k < ITEMS; ++k) {
    staged[thread * (ITEMS + 1) + k] = EXCLUSIVE ? running : running + values[k];
    running += values[k];
  }
#if PASS == TO_TOTALS
  if (thread == THREADS - 1) TABLE = running;
#endif
  barrier();
  for (uint k = 0u; k < ITEMS; ++k) values[k] = staged[padded(thread + k * THREADS)];
#endif

  for (uint k = 0u; k < ITEMS; ++k) {
    if (first + k * THREADS < COUNT) TARGET(first + k * THREADS) = values[k];
  }
#endif
}
)glsl";

}  // namespace gpukit::gl
