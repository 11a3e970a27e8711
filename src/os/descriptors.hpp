#pragma once

// What each system does in its own way with a file's descriptor. A failure is -1 or false, with its cause in `errno`.
// No child inherits a descriptor unasked.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace flambeau::os {

/// Does not wait for a pipe's writer, and does not keep the file from being replaced.
int open_to_read(const std::filesystem::path& path);
/// A pipe or a device.
int open_stream(const std::filesystem::path& path);
int duplicate(int descriptor);

/// A file that goes with its descriptor unless it is given a name, or -1 where that cannot be had.
int create_unnamed(const std::filesystem::path& folder);
bool give_name(int descriptor, const std::filesystem::path& name);
/// Only if there is no such file yet. Where the system allows, it goes with its descriptor unless `close_and_keep` ends
/// that.
int create_new(const std::filesystem::path& path);
bool close_and_keep(int descriptor);
/// Where the file system has no permissions, this does nothing.
void copy_permissions(const std::filesystem::path& model, int descriptor);
/// The cause is EBUSY if another program keeps `to` from being replaced.
bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

// These give how many bytes they moved, which may be fewer than were asked for.
std::int64_t read_some(int descriptor, std::uint64_t offset, std::span<char> bytes);
std::int64_t write_some(int descriptor, std::string_view bytes);
/// Does not move the place where the other goes on.
std::int64_t write_some(int descriptor, std::uint64_t offset, std::string_view bytes);

/// Waits until it is on the disk. What cannot be synchronised at all, such as a pipe, counts as done.
bool synchronise(int descriptor);
bool synchronise_folder(const std::filesystem::path& folder);

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
/// Private, for reading and writing, and gone once it is closed. Null on a failure.
TemporaryFile temporary_file();

}  // namespace flambeau::os
