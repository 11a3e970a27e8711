#pragma once

// What each system needs around libuv to run another program.

#include <uv.h>

#include <array>
#include <string>
#include <string_view>

namespace flambeau::os {

/// Call it before a child's descriptors are made, and `leave_children` once it has ended.
void expect_children();
void leave_children();
/// Until the loop's children have ended.
void run_out(uv_loop_t& loop);

/// The child's end and ours. Gives libuv's status.
int make_channel(std::array<int, 2>& ends);
/// The same, or else only our end, and then `name` becomes what the child must open.
int make_side_channel(std::array<int, 2>& ends, std::string& name);
/// False if nobody reads it.
bool send_to(int channel, std::string_view bytes);
/// Its reader then finds it ended, and sending fails. The descriptor stays open.
void end_channel(int channel);

}  // namespace flambeau::os
