#include "cli/program.hpp"

#include <sys/wait.h>

#include "support/decode_png.hpp"
#include "support/shell.hpp"

namespace flambeau::test {

std::string flame_text(const std::string& name, const std::string& variation) {
  return "<flame name=\"" + name +
         R"(" version="FLAM3-LNX-v3.1.1" size="48 32" center="0 0" scale="16" quality="20" estimator_radius="0">
<xform weight="1" color="0" linear="1" coefs="0.5 0 0 0.5 -0.4 -0.4"/>
<xform weight="1" color="0.5" linear="1" coefs="0.5 0 0 0.5 0.4 -0.4"/>
<xform weight="1" color="1" )" +
         variation + R"(="1" coefs="0.5 0 0 0.5 -0.4 0.4"/>
<palette count="4" format="RGB">FF4020FFC04040C0FF8040FF</palette></flame>
)";
}

bool has_mpi() {
  return std::filesystem::exists(std::filesystem::path(FLAMBEAU_PROGRAM).replace_filename("flambeau_mpi.so")) &&
         shell("command -v mpirun >/dev/null") == 0;
}

std::string mpirun(int ranks) {
  return "mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader -n " + std::to_string(ranks);
}

Cli::Cli() {
  folder.write("one.flame", flame_text("one"));
  folder.write("pack.flame", "<flames>\n" + flame_text("first") + flame_text("second", "swirl") +
                                 flame_text("third", "sinusoidal") + "</flames>\n");
}

Outcome Cli::run(const std::string& script) const {
  const Scratch streams;
  streams.write("script", "export CUDA_VISIBLE_DEVICES= OCL_ICD_VENDORS=\"$PWD\"\nflambeau() { '" FLAMBEAU_PROGRAM
                          "' \"$@\"; }\ncd '" +
                              folder.path().string() + "' || exit 99\n" + script + "\n");
  const int status = shell("cd '" + streams.path().string() + "' && sh script </dev/null >out 2>err");
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
  // A sanitiser exits with 1, like a refusal.
  EXPECT_FALSE(contains(outcome.err, "Sanitizer"));
  EXPECT_FALSE(contains(outcome.err, "runtime error:"));
  return outcome;
}

std::string Cli::output_of(const std::string& script) const {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
  return outcome.out;
}

Image Cli::render(const std::string& options) const {
  return decode_png(output_of("flambeau render one.flame -o /dev/stdout " + options));
}

Image Cli::picture(const std::string& name) const { return decode_png(folder.read(name)); }

testing::AssertionResult Cli::fails(const std::string& script, int status, const std::string& cause) const {
  const std::string before = folder.listing();
  const Outcome outcome = run(script);
  if (outcome.status != status) {
    return testing::AssertionFailure() << script << " exited with " << outcome.status << ": " << outcome.err;
  }
  if (folder.listing() != before) return testing::AssertionFailure() << script << " left " << folder.listing();
  return contains(outcome.err, cause);
}

}  // namespace flambeau::test
