// What a script sees of the commands: files, progress lines, warnings and exit statuses.

#include "flam3/tools.hpp"

namespace flambeau::test {
namespace {

/// Runs in an empty folder, and prints the exit status and the files that it leaves.
std::string with_results(const std::string& command) {
  return "rm -rf out; mkdir out; cd out; " + command + " >/dev/null; echo $?; ls";
}

TEST_F(BesideFlam3, FilesAndStatusesAreFlam3s) {
  folder.write("named.flame", "<k>" + keyframe(0, "name='first'") + keyframe(1, "") + "</k>");
  folder.write("late.flame", "<k>" + keyframe(-2.5) + keyframe(1.5) + "</k>");
  folder.write("single.flame", keyframe(3));
  folder.write("backwards.flame", "<k>" + keyframe(2) + keyframe(2) + "</k>");
  const auto check = [&](const std::string& command) {
    EXPECT_EQ(output_of(ours(with_results(command))), output_of(with_results(command))) << command;
  };
  for (const std::string variables : {"",
                                      "begin=2",
                                      "end=4",
                                      "begin=1 end=3 dtime=2",
                                      "begin=3 end=1",
                                      "begin=9",
                                      "frame=3",
                                      "time=1 format=jpg",
                                      "prefix=a. frame=0 format=ppm nthreads=",
                                      "out=x.img end=1",
                                      "frame=1 write_genome=1",
                                      "frame=1 begin=0",
                                      "frame=1 time=1",
                                      "time=1 end=2",
                                      "dtime=0",
                                      "format=gif",
                                      "format=jpg bpc=16",
                                      "bpc=12",
                                      "pixel_aspect=0",
                                      "ss=0.01",
                                      "in=missing",
                                      "in=../late.flame",
                                      "in=../single.flame",
                                      "in=../backwards.flame",
                                      "prefix=nowhere/"}) {
    check(variables + " flam3-animate <../keys.flame");
  }
  for (const std::string variables :
       {"", "prefix=p format=jpg", "out=x.png", "nstrips=33", "in=/dev/null", "name_enable=1 in=../named.flame"}) {
    check(variables + " flam3-render <../keys.flame");
  }
  for (const std::string variables :
       {"rotate=../keys.flame", "inter=../keys.flame", "sequence=../keys.flame nframes=0", "clone=missing", "repeat=0",
        "cross0=../keys.flame", "method=union", "use_vars=1 dont_use_vars=2", "use_vars=99",
        "clone=../keys.flame mutate=../keys.flame", "animate=../backwards.flame", "find_parents=../keys.flame",
        "template=missing", "clone=../keys.flame comment='<a'"}) {
    check(variables + " flam3-genome");
  }
  check("flam3-genome --bogus");
}

TEST_F(BesideFlam3, ProgressLinesAreFlam3s) {
  // What may differ is the line about threads, and how long a step takes and so how often it reports.
  const std::string timeless =
      R"( 2>&1 >/dev/null | tr '\r' '\n' | grep -Ev '^chaos: +[0-9]{1,2}\.[0-9]%|^ *$|thread' | sed 's/[0-9]* seconds/N/')";
  for (const std::string command :
       {"flam3-animate", "dtime=2 nthreads=2 flam3-animate", "frame=1 flam3-animate", "verbose=0 flam3-animate",
        "flam3-render", "verbose=0 flam3-render", "clone=keys.flame repeat=2 verbose=1 flam3-genome"}) {
    const std::string script = "in=keys.flame " + (command + timeless);
    EXPECT_EQ(output_of(ours(script)), output_of(script)) << command;
  }
}

TEST_F(BesideFlam3, ComplaintsAreInOurOwnWords) {
  folder.write("backwards.flame", "<k>" + keyframe(2) + keyframe(1) + "</k>");
  const std::string words = " 2>&1 >/dev/null <keys.flame | tr -cs 'a-z_' ' '";
  for (const std::string command :
       {"frame=1 time=1 flam3-animate", "frame=1 end=1 flam3-animate", "dtime=0 flam3-animate",
        "verbose=0 out=x.png flam3-render", "verbose=0 nstrips=33 flam3-render", "animate=backwards.flame flam3-genome",
        "rotate=keys.flame flam3-genome", "inter=keys.flame flam3-genome", "find_parents=keys.flame flam3-genome",
        "method=union flam3-genome", "cross0=keys.flame flam3-genome", "use_vars=1 dont_use_vars=2 flam3-genome",
        "clone=keys.flame mutate=keys.flame flam3-genome", "clone=keys.flame template=keys.flame flam3-genome"}) {
    const std::string theirs = output_of(command + words), mine = output_of(ours(command + words));
    constexpr std::size_t phrase = 19;
    ASSERT_GT(mine.size(), phrase) << command;
    for (std::size_t i = 0; i + phrase <= mine.size(); ++i)
      ASSERT_FALSE(contains(theirs, mine.substr(i, phrase))) << mine;
  }
}

TEST_F(Tools, TheyAreSubcommandsToo) {
  EXPECT_EQ(output_of("export in=keys.flame out=/dev/stdout frame=1 seed=1 format=ppm; flambeau flam3-animate"),
            output_of(ours("in=keys.flame out=/dev/stdout frame=1 seed=1 format=ppm flam3-animate")));
  EXPECT_EQ(output_of("flambeau flam3-genome --version"), "FLAM3-Flambeau-" FLAMBEAU_VERSION "\n");
  EXPECT_TRUE(contains(output_of("flambeau flam3-render --help"), "transparency"));
  EXPECT_TRUE(contains(output_of("flambeau --help"), "flam3-animate"));
}

TEST_F(Tools, WhatCannotBeHonouredGetsAWarning) {
  folder.write("sizes.flame", keyframe(0) + "<flame time='1' size='9 9'><xform weight='1' linear='1'/></flame>");
  folder.write("deep.flame", keyframe(0, "cam_pitch='1'"));
  for (const auto& [script, warning] : std::initializer_list<std::pair<const char*, const char*>>{
           {"qs=2x in=one.flame flam3-render", "qs=\"2x\" is read as 2"},
           {"out=x.png in=pack.flame flam3-render", "each replaces the one before"},
           {"transparency=1 format=jpg in=one.flame flam3-render", "transparency needs format=png"},
           {"bits=32 in=one.flame flam3-render", "density estimation off"},
           {"begin=3 end=1 in=keys.flame flam3-animate", "no frames from 3 to 1"},
           {"in=sizes.flame flam3-animate", "is 9x9, and is drawn at the first one's 48x32"},
           {"clone_all=deep.flame flam3-genome", "cannot express the 3D camera"},
           {"sequence=one.flame nframes=1 loops=2 flam3-genome", "loops=2 gives one loop"},
           {"animate=keys.flame stagger=2 flam3-genome", "2 is taken as 1"},
           {"mutate=one.flame method=union tries=1 flam3-genome", "\"union\" is no way to mutate"}}) {
    const Outcome outcome = run(ours(script));
    EXPECT_EQ(outcome.status, 0) << script;
    EXPECT_TRUE(contains(outcome.err, "warning: "));
    EXPECT_TRUE(contains(outcome.err, warning));
  }
}

TEST_F(Tools, BadInputIsNamedAndLeavesNoFile) {
  folder.write("broken.flame", flame_text("good") + "<flame gamma='high'><xform weight='1'/></flame>");
  folder.write("backwards.flame", keyframe(2) + keyframe(1));
  folder.write("far.flame", "<flame time='1e12'><xform weight='1' linear='1'/></flame>");
  folder.write("template.flame", "<flame filter_shape='round'/>");
  for (const auto& [script, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"flam3-render <broken.flame", "gamma is \"high\""},
           {"in=one.flame out=one.flame flam3-render", "it is the input file"},
           {"in= flam3-render", "name of the input file is empty"},
           {"in=one.flame qs=-1 flam3-render", "qs is -1; it must be above 0"},
           {"in=one.flame nthreads=-1 flam3-render", "nthreads must be from 0"},
           {"in=keys.flame frame=1e99 begin=0 flam3-animate", "does not go with begin or end"},
           {"in=keys.flame end=99999999999 flam3-animate", "end is out of range"},
           {"in=backwards.flame flam3-animate", "flame 1 has 1 after 2"},
           {"in=far.flame flam3-animate", "the time 1000000000000 is out of range"},
           {"in=keys.flame out=/dev/full flam3-animate", "No space left"},
           {"clone_all=keys.flame flam3-genome >/dev/full", "cannot write to standard output"},
           {"clone_all=one.flame template=template.flame flam3-genome", "template.flame: filter_shape"},
           {"clone_all=one.flame extras='a=b' flam3-genome", "extras is not well-formed"},
           {"clone_all=one.flame offset=1 flam3-genome", "offset must be two numbers"},
           {"strip=one.flame flam3-genome", "rows do not make so many strips"},
           {"use_vars=1,linear flam3-genome", "use_vars: "}}) {
    EXPECT_TRUE(fails(ours(script), 1, cause));
  }
}

}  // namespace
}  // namespace flambeau::test
