
#include "cli/program.h"
#include "image/pictures.h"

namespace chaosmap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string small_zoom = "animate zoom --backend cpu --to 2.2,-1.1 --t-max 3 --size 33x21 ";

class Animate : public Program {
 protected:
  /// Runs a zoom into old.mp4 with a script in ffmpeg's place.
  Result with_ffmpeg(const std::string& script, const std::string& arguments = "") const {
    put("old.mp4", "old");
    put("ffmpeg", "#!/bin/bash\n" + script + "\n");
    Result result = shell("chmod +x ffmpeg; PATH=$PWD:$PATH chaosmap " + small_zoom +
                          "-q --frames 3 -o old.mp4 " + arguments);
    EXPECT_EQ(file("old.mp4"), "old");
    EXPECT_THAT(files(), ElementsAre("ffmpeg", "old.mp4"));
    return result;
  }
};

TEST_F(Animate, AFrameIsTheFileThatRenderMakesFromIt) {
  succeed(small_zoom + "--frames 3 --factor 1e16 --samples 2 -o zoom");
  succeed("animate sweep --backend cpu --vary g --to 3 --frames 3 --size 24 --verify -o sweep/");
  for (const std::string frame :
       {"zoom/frame-0000.png", "zoom/frame-0002.png", "sweep/frame-0001.png"}) {
    succeed("render --backend cpu -o again.png --recipe " + frame);
    EXPECT_TRUE(file("again.png") == file(frame)) << frame;
  }
}

TEST_F(Animate, TheSameCommandMakesOnlyTheMissingFrames) {
  succeed(small_zoom + "--frames 4 -o film");
  const std::string lost = file("film/frame-0002.png");
  shell("ln film/frame-0001.png kept; rm film/frame-0002.png");
  EXPECT_THAT(succeed(small_zoom + "--frames 4 --threads 1 -o film").err,
              HasSubstr("has 3 of them"));
  EXPECT_EQ(shell("test film/frame-0001.png -ef kept").status, 0);
  EXPECT_TRUE(file("film/frame-0002.png") == lost);
  EXPECT_EQ(shell("ls -A film | xargs").out,
            "chaosmap-film.txt frame-0000.png frame-0001.png frame-0002.png frame-0003.png\n");
}

TEST_F(Animate, CtrlCKeepsTheFinishedFrames) {
  const Result result = shell("chaosmap " + small_zoom + "-q --frames 1000 --size 200 -o film & " +
                              "until [ -e film/frame-0001.png ] || ! kill -0 $!; do sleep 0.02; "
                              "done; kill -INT $!; wait $!");
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.err, HasSubstr("of 1000 frames, and the same command makes the rest"));
  EXPECT_EQ(decoded(file("film/frame-0001.png")).width(), 200);
}

TEST_F(Animate, NeverMixesFilms) {
  succeed(small_zoom + "--frames 2 -o film");
  const std::string before = shell("cksum film/*").out;
  for (const char* change : {"--frames 3", "--factor 10", "--to 2,-1", "--palette gray", "--g 3"}) {
    expect_refusal(small_zoom + "--frames 2 -o film " + change, {"another film"});
  }
  EXPECT_EQ(shell("cksum film/*").out, before);

  shell("rm film/chaosmap-film.txt");
  expect_refusal(small_zoom + "--frames 2 -o film", {"another film"});

  const std::string swing = "animate swing --size 16 --t-max 1 --frames 2 --pixel 3,4 -o swing ";
  succeed(swing);
  for (const char* change : {"--pixel 4,3", "--trail 2", "--neighbours 1", "--frame-size 20"}) {
    expect_refusal(swing + change, {"another film"});
  }
}

TEST_F(Animate, NeverMixesSwingsThatDifferOnlyInWhatAMapsAxesWouldGive) {
  const std::string swing = "animate swing --size 16 --t-max 1 --frames 2 --theta 2 ";
  succeed(swing + "-o angles");
  succeed(swing + "-o angles");
  for (const char* change : {"--theta 2.1", "--phi 1", "--theta2 1"}) {
    expect_refusal(swing + "-o angles " + change, {"another film"});
  }
  expect_refusal("trace --recipe angles/frame-0000.png", {"no recipe"});

  succeed(swing + "--preset proportions -o masses");
  expect_refusal(swing + "--preset proportions -o masses --m2 3", {"another film"});
}

TEST_F(Animate, WarnsOfAnIdleDriveOnlyIfNoFrameMoves) {
  const std::string sweep = "animate sweep -q --backend cpu --size 4 --t-max 0.1 --frames 3 ";
  const std::string stroke = sweep + "--vary drive-y --from 0.01 ";
  EXPECT_EQ(succeed(stroke + "--to 0 --drive-frequency 5 -o a").err, "");
  EXPECT_EQ(succeed(stroke + "--to -0.01 --drive-frequency 5 -o b").err, "");
  EXPECT_EQ(succeed(sweep + "--vary drive-frequency --to 5 --drive-x 0.01 -o c").err, "");
  EXPECT_THAT(succeed(stroke + "--to 0 -o d").err, HasSubstr("give --drive-frequency"));
}

TEST_F(Animate, WarnsOfAnIgnoredColourRangeOnlyIfOneWasGiven) {
  const std::string classic = small_zoom + "-q --frames 2 --palette classic ";
  EXPECT_EQ(succeed(classic + "-o a").err, "");
  EXPECT_THAT(succeed(classic + "--color-range 1:2 -o b").err, HasSubstr("color-range is ignored"));
}

TEST_F(Animate, WarnsOfWhatAFrameCannotHave) {
  for (const std::string& film : {small_zoom, std::string("animate evolve --size 8 ")}) {
    EXPECT_THAT(
        succeed(film + "-q --frames 2 --bits 16 --dpi 300 --color-failed transparent -o a").err,
        testing::AllOf(HasSubstr("bits is ignored"), HasSubstr("dpi is ignored"),
                       HasSubstr("over black")));
    shell("rm -r a");
  }
}

TEST_F(Animate, AMildWarningAtTheStartDoesNotHideAGraveOneAtTheEnd) {
  const std::string err =
      succeed(small_zoom +
              "--frames 3 --factor 1e12 --precision f32 --map divergence --epsilon 1e-5 -o a")
          .err;
  EXPECT_THAT(err, testing::AllOf(HasSubstr("an epsilon of"), HasSubstr("too narrow for f32")));
}

TEST_F(Animate, KeepsOutOfAFolderThatAnotherRunHolds) {
  const Result result =
      shell("mkdir film; flock film/.chaosmap-store.lock chaosmap " + small_zoom + "-o film");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("another run"));
  EXPECT_EQ(shell("ls film").out, "");
}

TEST_F(Animate, RefusesBadInputBeforeAnyWork) {
  put("file", "");
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"", {"zoom, tour, evolve, sweep, time or swing"}},
      {"zoon", {"did you mean zoom"}},
      {"zoom", {"--to"}},
      {"zoom --to 4,0", {"to \"4,0\"", "outside"}},
      {"zoom --to 2,1 --factor 1e33", {"factor", "no precision is finer"}},
      {"zoom --to 2,1 --factor 0", {"factor", "positive"}},
      {"zoom --to 2,1 --vary g", {"vary", "sweep films"}},
      {"sweep --vary g", {"--to"}},
      {"sweep --vary model --to rods", {"vary \"model\""}},
      {"sweep --vary theta2 --to 1", {"y axis"}},
      {"sweep --vary dt --to 0.1", {"--from"}},
      {"sweep --vary m2 --to -1", {"m2", "positive"}},
      {"sweep --vary m2 --to 1", {"where the sweep starts"}},
      {"sweep --vary alpha --to 1 --scale log", {"above zero"}},
      {"sweep --vary damping --to 1e-8", {"in frame 1,", "damping"}},
      {"time --map lyapunov", {"lyapunov", "--vary t-max"}},
      {"time --from 40", {"before t-max"}},
      {"time --frames 10001", {"frames", "10000"}},
      {"time --fps 0", {"fps"}},
      {"time --size 8193x2", {"size", "8192"}},
      {"time --size 8000 --samples 3", {"samples", "keeps at most"}},
      {"time --fps 60 -o a.gif", {"fps", "GIF"}},
      {"time --frames 600 -o a.gif", {"GIF", "--frames"}},
      {"time -o a.avi", {"a.avi", ".mp4"}},
      {"time -o file", {"is a file"}},
      {"time -o no/where", {"does not exist"}},
      {"time -o no/where.mp4", {"does not exist"}},
      {"zoom --to 2,1 --frames 10000 -o missing/folder/", {"does not exist"}},
      // The folder is checked before the frames are planned, which would refuse frame 1.
      {"sweep --vary damping --to 1e-8 -o missing/folder/", {"does not exist"}},
      {"swing --t-max 1000", {"t-max", "--frames"}},
      {"swing --neighbours 201", {"neighbours", "200"}},
      {"swing --pixel 1024,0", {"pixel"}},
  };
  for (const auto& [arguments, words] : cases) {
    expect_refusal("animate --backend cpu " + arguments, words);
  }
}

TEST_F(Animate, SaysWhenTheStepIsTooLong) {
  EXPECT_THAT(succeed(small_zoom + "-q --frames 2 --dt 0.5 -o map").err, HasSubstr("use --dt"));
  const Result swing = shell("chaosmap animate swing --theta 3 --dt 1 --size 16 -o swing");
  EXPECT_EQ(swing.status, 1);
  EXPECT_THAT(swing.err, HasSubstr("the integration failed"));
}

TEST_F(Animate, WithoutFfmpegSaysSoAndCanStillWritePngs) {
  const std::string bare = "PATH=/nowhere \"$(which chaosmap)\" " + small_zoom + "--frames 2 ";
  const Result result = shell(bare);
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::StartsWith("chaosmap: a video needs ffmpeg, which is not on"));
  EXPECT_THAT(files(), testing::IsEmpty());
  const Result quiet = shell(bare + "-q -o frames");
  EXPECT_EQ(quiet.status, 0);
  EXPECT_EQ(quiet.out + quiet.err, "");
}

TEST_F(Animate, AFailingFfmpegLeavesTheOldFileWhole) {
  const Result early = with_ffmpeg("echo Unknown encoder >&2; exit 3", "--size 500");
  EXPECT_EQ(early.status, 1);
  EXPECT_THAT(early.err, HasSubstr("(exit status 3): Unknown encoder"));
  EXPECT_THAT(with_ffmpeg("cat >&3; kill -KILL $$").err, HasSubstr("signal 9"));
  EXPECT_THAT(with_ffmpeg("cat >&3; echo Error writing trailer >&2").err, HasSubstr("trailer"));
  EXPECT_THAT(with_ffmpeg("cat >/dev/null").err, HasSubstr("wrote nothing"));
}

TEST_F(Animate, CtrlCLeavesTheOldVideoWholeEvenIfFfmpegHangs) {
  EXPECT_EQ(with_ffmpeg("cat >&3; kill -INT $PPID; sleep 600").status, 130);
  EXPECT_EQ(with_ffmpeg("head -c 1 >&3; kill -INT $PPID; sleep 600", "--size 500").status, 130);
}

class RealFfmpeg : public Program {
 protected:
  void SetUp() override {
    if (shell("which ffmpeg && which ffprobe").status != 0) GTEST_SKIP() << "needs ffmpeg";
  }

  std::string probe(const std::string& name) const {
    return shell(
               "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
               "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames - <'./" +
               name + "'")
        .out;
  }
};

TEST_F(RealFfmpeg, MakesEachFormatAtAnOddSize) {
  for (const char* name : {"a.mp4", "a.webm", "a.GIF"}) {
    succeed(small_zoom + "--frames 5 --fps 25 -o " + name);
  }
  EXPECT_EQ(probe("a.mp4"), "h264,34,22,yuv420p,25/1,5\n");
  EXPECT_EQ(probe("a.webm"), "vp9,34,22,yuv420p,25/1,5\n");
  EXPECT_EQ(probe("a.GIF"), "gif,33,21,bgra,25/1,5\n");
  EXPECT_LT(file("a.mp4").find("moov"), file("a.mp4").find("mdat"));  // It plays as it loads.
}

TEST_F(RealFfmpeg, TakesAnyFileName) {
  const std::vector<std::string> names{"$(a) b;.mp4", "%d.mp4", "-x.mp4", "a:b.mp4"};
  for (const std::string& name : names) {
    succeed(small_zoom + "--frames 2 '--output=" + name + "'");
    EXPECT_EQ(probe(name), "h264,34,22,yuv420p,30/1,2\n") << name;
  }
  EXPECT_EQ(files(), names);
}

TEST_F(RealFfmpeg, KeepsTheFramesColours) {
  // The last frame is one flat orange, which the wrong colour matrix would shift.
  const std::string flat =
      small_zoom + "--size 32 --frames 2 --factor 1e9 --t-max 10 --color-range 0.3:40 -o ";
  succeed(flat + "frames");
  const Rgb wanted = decoded(file("frames/frame-0001.png")).row(16)[16];
  ASSERT_GT(wanted.r, wanted.b + 100);
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    succeed(flat + name);
    shell("ffmpeg -y -i " + name + " -update 1 last.png");
    const Rgb got = decoded(file("last.png")).row(16)[16];
    for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
      EXPECT_NEAR(got.*channel, wanted.*channel, 4) << name;
    }
  }
}

}  // namespace
}  // namespace chaosmap::test
