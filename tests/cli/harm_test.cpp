// However it is started, the program spoils no file, and trusts no frame that is spoilt.

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

class Harm : public Program {
 protected:
  /// The step is long enough to earn a warning.
  const std::string small = " --backend cpu --size 12x9 --t-max 1 --dt 0.1 ";

  /// Of every file below the folder.
  std::string checksums(const std::string& folder = ".") const {
    return shell("cd " + folder + " && find . -type f -exec cksum {} + | sort -k 3").out;
  }
};

TEST_F(Harm, ClosedDescriptorsChangeNoFile) {
  const auto run_all_in = [&](const std::string& folder, const std::string& closings) {
    std::string script = "set -e; mkdir " + folder + "; cd " + folder + "\n";
    const auto add = [&](const std::string& command) {
      script += "chaosmap " + command + " " + closings + "\n";
    };
    for (const char* outputs : {"-o a.png", "-o a.jpg", "-o a.bmp", "-o a.tga", "-o a.dzi",
                                "--data a.npy", "--data a.zarr", "--verify --mask mask.npy"}) {
      add("render" + small + outputs);
    }
    add("recolor a.zarr -o b.png");
    add("animate time --frames 2 -o film/" + small);
    if (closings.find(" >&-") == std::string::npos) {
      add("trace --theta 2 --csv t.csv -o t.svg" + small);
      add("uncertainty --count 1000 -o u.png" + small);
    }
    EXPECT_EQ(shell(script).status, 0) << closings;
    return folder;
  };
  run_all_in("open", "");
  EXPECT_EQ(checksums(run_all_in("two", "2>&-")), checksums("open"));
  shell("rm open/t.* open/u.*");
  EXPECT_EQ(checksums(run_all_in("all", "<&- >&- 2>&-")), checksums("open"));
}

TEST_F(Harm, AResultForAClosedOutputIsAFailure) {
  for (const std::string& command : std::vector<std::string>{
           "--version", "render --help", "devices", "devices --json", "manual", "completion bash",
           "trace --theta 1" + small, "trace --theta 1 --csv -" + small,
           "trace --theta 1 --csv t.csv" + small, "uncertainty --count 1000 -o u.svg" + small}) {
    const Result result = shell("chaosmap " + command + " >&-");
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_THAT(result.err, HasSubstr("cannot write")) << command;
  }
  EXPECT_EQ(shell("grep -sl 'first flip' t.csv").out, "");
}

TEST_F(Harm, ANameForAClosedStreamIsRefused) {
  shell("ln -s /dev/stdout out.png");
  expect_refusal("render -o out.png >&-" + small, {"out.png", "closed"});
  expect_refusal("trace --theta 1 --csv /dev/fd/1 >&-" + small, {"/dev/fd/1", "closed"});
  expect_refusal("render --recipe /dev/stdin <&-" + small, {"/dev/stdin", "closed"});
  succeed("render -o out.png >/dev/null" + small);
}

TEST_F(Harm, AnOutputNeverOverwritesAnInputOfAnotherKind) {
  succeed("render -o m.png --data m.npy" + small);
  succeed("render -o m.dzi --data m.zarr" + small);
  put("r.toml", "t-max = 1\n");
  put("toml.png", "t-max = 1\n");
  shell(
      "mkdir d; ln -s m.png link.jpg; ln -s m.png link.mp4; ln m.png hard.svg; ln -s m.npy "
      "npy.png\n"
      "ln -s r.toml r.npy; ln -s m.zarr store; ln -s m.zarr/new.png dangling.png");
  const std::string before = checksums();
  for (const char* command : {
           "trace --recipe m.png --pixel 1,1 -o m.png",
           "trace --recipe m.png --pixel 1,1 -o \"$PWD\"/d/../m.png",
           "trace --recipe m.png --pixel 1,1 -o hard.svg",
           "trace --recipe link.jpg --pixel 1,1 --csv m.png",
           "trace --recipe r.toml --csv r.toml",
           "trace --recipe /dev/stdin --csv r.toml <r.toml",
           "trace --recipe m.dzi --csv m.dzi",
           "uncertainty --recipe m.png -o m.png",
           "render --recipe m.png -o link.jpg",
           "render --recipe toml.png -o toml.png",
           "render --recipe r.toml --data r.npy",
           "render --recipe r.toml --verify --mask r.npy",
           "recolor m.npy --recipe m.png -o npy.png",
           "animate time --recipe m.png -o link.mp4",
           "animate time --recipe m.zarr -o m.zarr/",
           "animate time --recipe m.dzi -o m_files",
       }) {
    expect_refusal(command, {"would overwrite the input"});
  }
  for (const char* command : {
           "trace --recipe m.zarr --csv m.zarr/zarr.json",
           "trace --recipe m.zarr/ --csv store/values/c/0/0",
           "trace --recipe m.dzi -o m_files/0/0_0.png",
           "render --recipe m.zarr --data m.zarr/inner.zarr",
           "recolor store -o m.zarr/m.png",
           "recolor m.zarr -o dangling.png",
           "animate time --recipe m.zarr -o m.zarr/values/",
       }) {
    expect_refusal(command, {"lies inside the input"});
  }
  EXPECT_EQ(checksums(), before);
}

TEST_F(Harm, AMapMayReplaceAnInputOfItsOwnKind) {
  succeed("render --palette gray -o gray.png --data m.npy" + small);
  succeed("render -o m.png" + small);
  succeed("render --recipe m.png --palette gray -o ./m.png");
  EXPECT_TRUE(file("m.png") == file("gray.png"));
  succeed("recolor m.npy --recipe m.png --palette magma -o m.png");
  EXPECT_THAT(file("m.png"), HasSubstr("magma"));
  succeed("render -o m.dzi --data m.zarr" + small);
  succeed("render --recipe m.dzi -o m.dzi");
  succeed("render --recipe m.zarr --data m.zarr/ -o m.zarr.png");
}

TEST_F(Harm, ASpoiltFrameIsMadeAgain) {
  const std::string zoom = "animate zoom --to 2.2,-1.1 --annotate";
  for (const std::string& kind : std::vector<std::string>{
           zoom, "animate time", "animate swing --theta 2", "animate swing --pixel 2,3"}) {
    const std::string film = kind + small + "--dt 0.01 --frames 8 ";
    shell("rm -rf film other");
    succeed(film + "-o film");
    succeed(film + "--palette gray -o other");
    const std::string whole = checksums("film");
    shell(
        "cd film; truncate -s -1 frame-0000.png; truncate -s 100 frame-0001.png\n"
        "printf xyz | dd of=frame-0002.png bs=1 conv=notrunc "
        "seek=$(($(grep -abo IDAT frame-0002.png | head -n 1 | cut -d: -f1) + 8))\n"
        "mv frame-0003.png x; mv frame-0004.png frame-0003.png; mv x frame-0004.png\n"
        "cp ../other/frame-0005.png .");
    EXPECT_THAT(succeed(film + "-o film").err, HasSubstr("has 2 of them")) << kind;
    EXPECT_EQ(checksums("film"), whole) << kind;
  }
}

TEST_F(Harm, ASwingsFrameWithNoStampIsKept) {
  const std::string swing = "animate swing --theta 2 --size 16 --t-max 1 --frames 2 -o film";
  succeed(swing);
  // As the first release wrote it. The stamp is the last chunk but for the 12 bytes of IEND.
  std::string png = file("film/frame-0001.png");
  const std::size_t stamp = png.rfind("tEXtchaosmap stamp") - 4;
  put("film/frame-0001.png", png.erase(stamp, png.size() - 12 - stamp));
  EXPECT_THAT(succeed(swing).err, HasSubstr("has 2 of them"));
}

}  // namespace
}  // namespace chaosmap::test
