#include "flambeau/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include <gtest/gtest.h>

#include "flambeau/output_file.hpp"
#include "support/full_disk.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

namespace fs = std::filesystem;

void write_text(const fs::path& path, std::string_view text) { write_file(path, std::array{text}); }

fs::path name_of(int descriptor) { return "/dev/fd/" + std::to_string(descriptor); }

std::string drain(int descriptor) {
  std::string content;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(descriptor, buffer.data(), buffer.size())) > 0;) {
    content.append(buffer.data(), size);
  }
  close(descriptor);
  return content;
}

TEST(Output, JoinsThePartsAndLeavesNothingElse) {
  const Scratch folder;
  check_writable(folder / "a");
  EXPECT_EQ(folder.listing(), "");
  write_file(folder / "a", std::array<std::string_view, 3>{"one ", "", "two"});
  EXPECT_EQ(folder.read("a"), "one two");
  EXPECT_EQ(folder.listing(), "a");
}

TEST(Output, ReplacesAFileWholeAndKeepsItsPermissions) {
  const Scratch folder;
  folder.write("a", "the old content");
  fs::permissions(folder / "a", fs::perms(0640));
  const int reader = open((folder / "a").c_str(), O_RDONLY);
  write_text(folder / "a", "new");
  EXPECT_EQ(folder.read("a"), "new");
  EXPECT_EQ(drain(reader), "the old content");
  EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms(0640));
}

TEST(Output, AWriteThatFailsHalfWayKeepsTheOldFile) {
  const Scratch folder;
  folder.write("a", "old");
  os::OutputFile file(folder / "a");
  const auto crowded = [&] {
    const FullDisk disk(100);
    file.write(std::string(1000, 'x'));
  };
  EXPECT_TRUE(refuses(crowded, "File too large"));
  EXPECT_TRUE(refuses([&] { file.commit(); }, "already closed"));
  EXPECT_EQ(folder.read("a"), "old");
  EXPECT_EQ(folder.listing(), "a");
}

TEST(Output, NothingChangesUntilItIsCommitted) {
  const Scratch folder;
  folder.write("a", "old");
  os::OutputFile(folder / "a").write("dropped");
  os::OutputFile file(folder / "a");
  file.write("one ");
  file.write_at(0, "O");
  file.write("two");
  EXPECT_EQ(folder.read("a"), "old");
  file.commit_durably();
  EXPECT_EQ(folder.read("a"), "One two");
  EXPECT_EQ(folder.listing(), "a");
}

TEST(Output, AKilledProcessLeavesNothing) {
  const Scratch folder;
  const int unnamed = open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600);
  if (unnamed < 0) GTEST_SKIP() << "this file system has no unnamed files";
  close(unnamed);
  folder.write("a", "old");
  const pid_t child = fork();
  if (child == 0) {
    os::OutputFile file(folder / "a");
    file.write("new");
    std::raise(SIGKILL);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);
  EXPECT_EQ(folder.read("a"), "old");
  EXPECT_EQ(folder.listing(), "a");
}

TEST(Output, WritesThroughALinkEvenToANewFile) {
  const Scratch folder;
  fs::create_symlink("target", folder / "link");
  for (const char* text : {"first", "second"}) {
    write_text(folder / "link", text);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("target"), text);
  }
}

TEST(Output, NamesWhyAPlaceCannotBeWritten) {
  const Scratch folder;
  folder.write("file", "old");
  fs::create_symlink("loop", folder / "loop");
  const int read_only = open((folder / "file").c_str(), O_RDONLY);
  const std::pair<fs::path, std::string> cases[] = {{"", "the name is empty"},
                                                    {folder.path(), "it is a folder"},
                                                    {folder / "none/a", "none\" does not exist"},
                                                    {folder / "file/a", "Not a directory"},
                                                    {folder / "loop", "symbolic links"},
                                                    {folder / std::string(300, 'n'), "name too long"},
                                                    {name_of(read_only), "not open for writing"}};
  for (const auto& bad : cases) {
    EXPECT_TRUE(refuses([&] { check_writable(bad.first); }, bad.second));
    EXPECT_TRUE(refuses([&] { write_text(bad.first, "new"); }, "cannot write \"" + bad.first.string() + "\": "));
  }
  EXPECT_EQ(drain(read_only), "old");
  EXPECT_EQ(folder.listing(), "file loop");
}

TEST(Output, WritesIntoANamedPipe) {
  const Scratch folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_text(folder / "pipe", "through");
  EXPECT_EQ(drain(reader), "through");
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(Output, WaitsForANonBlockingPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  const std::string sent(std::size_t{1} << 21, 'x');
  std::string received;
  std::thread reader([&] { received = drain(ends[0]); });
  EXPECT_NO_THROW(write_text(name_of(ends[1]), sent));
  close(ends[1]);
  reader.join();
  EXPECT_TRUE(received == sent);
}

TEST(Output, ContinuesAnOpenDescriptor) {
  const Scratch folder;
  const int log = open((folder / "log").c_str(), O_WRONLY | O_CREAT, 0600);
  write_text(name_of(log), "one ");
  write_text(name_of(log), "two");
  close(log);
  EXPECT_EQ(folder.read("log"), "one two");
}

}  // namespace
}  // namespace flambeau::test
