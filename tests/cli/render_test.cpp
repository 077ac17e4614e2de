#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Program, NamesThePictureAfterTheMapAndSumsUp) {
  const Result result = succeed("render --size 32");
  EXPECT_THAT(files(), ElementsAre("flip.png"));
  EXPECT_EQ(result.out, "");
  for (const char* word : {"back end", "% flipped", "% not yet", "% never", "0.00% failed",
                           "steps run", "steps/s", "computing", "encoding"}) {
    EXPECT_THAT(result.err, HasSubstr(word));
  }
  EXPECT_THAT(result.err, AllOf(Not(HasSubstr("\r")), Not(HasSubstr("warning"))));
}

TEST_F(Program, WithDataAloneMakesNoPicture) {
  EXPECT_EQ(succeed("render --quiet --size 5x3 --samples 2 --precision f64 --data map.npy").err,
            "");
  EXPECT_THAT(files(), ElementsAre("map.npy"));
  EXPECT_THAT(file("map.npy"), AllOf(HasSubstr("'<f8'"), HasSubstr("(6, 10)")));
}

TEST_F(Program, WritesEachPictureFormat) {
  for (const char* name : {"a.png", "a.JPG", "a.bmp", "a.tga"})
    succeed(std::string("render --size 9 -o ") + name);
  EXPECT_THAT(file("a.png"), StartsWith("\x89PNG"));
  EXPECT_THAT(file("a.JPG"), StartsWith("\xff\xd8"));
  EXPECT_THAT(file("a.bmp"), StartsWith("BM"));
  EXPECT_EQ(file("a.tga").at(12), 9);  // Its width.
}

TEST_F(Program, APictureRemakesItselfByteForByte) {
  for (const std::string settings :
       {"--center -pi/2,120deg --span 0.7 --beta -2 --samples 2 --annotate",
        "--preset classic --t-max 20"}) {
    succeed("render --size 24x16 -o a.png --data a.npy " + settings);
    succeed("render --recipe a.png -o b.png --data b.npy --backend cpu --threads 3");
    EXPECT_EQ(file("a.png"), file("b.png"));
    EXPECT_EQ(file("a.npy"), file("b.npy"));
  }
}

TEST_F(Program, FlagsOverrideARecipeAndAutoIsResolvedAgain) {
  succeed("render --size 12 --x-range -1:3 --annotate -o a.png");
  succeed("render --recipe a.png --center 2,1 --span 1e-7 --l2 0.2 --no-annotate -o b.png");
  succeed("render --size 12 --center 2,1 --span 1e-7 --l2 0.2 -o c.png");
  EXPECT_EQ(file("b.png"), file("c.png"));
}

TEST_F(Program, ReadsARecipeAsPeopleSaveIt) {
  put("r.toml",
      "\xef\xbb\xbf# Mine\r\nSize = \"31 X 17\"  # odd\r\nMODEL = 'Rods'\r\nT_Max = "
      "\"4\"\r\nx-range = \" -PI : 1 \"\r\n");
  succeed("render --recipe r.toml --data a.npy");
  succeed("render --size 31x17 --model rods --t-max 4 --x-range -pi:1 --data b.npy");
  EXPECT_EQ(file("a.npy"), file("b.npy"));
}

TEST_F(Program, WarnsEvenWhenQuiet) {
  EXPECT_THAT(succeed("render -q --size 16 --dt 0.2").err,
              AllOf(HasSubstr("failed"), HasSubstr("--dt 0.01")));
  EXPECT_THAT(succeed("render -q --size 4 --center 2,1 --span 1e-7 --precision f32").err,
              HasSubstr("too narrow"));
}

TEST_F(Program, BenchGivesAGpuFigureOnlyWhereThereIsAGpu) {
  const std::string devices = succeed("devices --json").out;
  const bool has_gpu = devices.find("\"usable\": true") != std::string::npos;
  const std::string json = succeed("bench --quick --json -o bench.svg").out;
  EXPECT_THAT(json,
              AllOf(StartsWith("{"), HasSubstr("\"equal\": true"), HasSubstr("share_of_fma_peak")));
  EXPECT_EQ(json.find("\"cuda\"") != std::string::npos, has_gpu);
  EXPECT_EQ(json.find("no_gpu") == std::string::npos, has_gpu);
  EXPECT_EQ(json.find("\"timings_meaningful\": false") == std::string::npos,
            devices.find("simulated") == std::string::npos);
  EXPECT_THAT(json, AllOf(HasSubstr("serial_share"), HasSubstr("\"commands\": [\n"),
                          HasSubstr("\"warnings\"")));
  EXPECT_THAT(file("bench.svg"), HasSubstr("textbook"));
  expect_refusal("bench -o missing/bench.png", {"missing"});
}

TEST_F(Program, BenchGivesScalarCodeNoShareOfAPeak) {
  EXPECT_THAT(succeed("bench --quick --json --backend cpu --isa scalar").out,
              AllOf(HasSubstr("steps_per_second"), testing::Not(HasSubstr("fma_peak"))));
}

TEST_F(Program, DescribesItselfAndTheMachine) {
  EXPECT_THAT(succeed("--version").out, StartsWith("chaosmap 0."));
  EXPECT_THAT(succeed("").out, AllOf(HasSubstr("render"), HasSubstr("devices")));
  EXPECT_THAT(succeed("render --help").out,
              AllOf(HasSubstr("--t-max"), HasSubstr("classic: "), HasSubstr("Examples")));
  EXPECT_THAT(succeed("devices").out, AllOf(HasSubstr("scalar"), HasSubstr("cuda")));
}

TEST_F(Program, SaysWhenASizeStretchesTheDefaultWindow) {
  const std::string render = "render --backend cpu --t-max 0.1 --size ";
  EXPECT_THAT(succeed(render + "6x4").err, testing::HasSubstr("--span 3pi would"));
  for (const char* fine : {"4", "6x4 --span 3pi", "6x4 --x-range 0:1"}) {
    EXPECT_THAT(succeed(render + fine).err, testing::Not(testing::HasSubstr("stretches")));
  }
}

TEST_F(Program, TheSummaryCountsForbiddenStartsAndBasins) {
  using testing::HasSubstr;
  const std::string some = succeed("render --size 8 --t-max 1 --energy 0").err;
  EXPECT_THAT(some, HasSubstr("% forbidden, 0.00% failed"));
  EXPECT_THAT(some, testing::Not(HasSubstr("warning")));
  EXPECT_THAT(succeed("render --size 8 --energy -100").err, HasSubstr("every start is forbidden"));

  const std::string basins = "render --system duffing --map basin --size 8 --t-max ";
  EXPECT_THAT(succeed(basins + "20").err, HasSubstr("raise --t-max"));
  const std::string settled = succeed(basins + "400").err;
  EXPECT_THAT(settled, HasSubstr("100.00% settled"));
  EXPECT_THAT(settled, testing::ContainsRegex("basin 2 +[0-9.]+% period 1 at"));
}

}  // namespace
}  // namespace chaosmap::test
