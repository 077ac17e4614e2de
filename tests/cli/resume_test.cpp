// No finished work is lost, and a store always ends up with the bits of an undisturbed run.

#include <algorithm>
#include <random>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Resume : public Program {
 protected:
  /// Twenty chunks, each a few milliseconds' work.
  std::string map = "render --backend cpu --size 5000x12 --x-range -3:2 --t-max 20 ";

  /// For tests in which a slow run goes on to its end.
  void use_eight_small_chunks() { map += "--size 2048x4 "; }

  /// Runs `command` until the store has so many chunks, and sends it a signal.
  Result stop(const std::string& command, int chunks, const std::string& signal) const {
    return shell(command + " --data map.zarr & job=$!; shopt -s nullglob\n" +
                 "while set -- map.zarr/status/c/*/*; (($# < " + std::to_string(chunks) +
                 ")) && kill -0 $job; do :; done\n" + signal + "; wait $job");
  }

  void expect_the_bits_of_a_plain_run() const {
    succeed(map + "--data plain.zarr");
    const Result result = shell("diff -r plain.zarr map.zarr");
    EXPECT_EQ(result.status, 0) << result.out;
  }

  std::string listing() const { return shell("find map.zarr -printf '%p %s %T@\\n' | sort").out; }
};

TEST_F(Resume, AfterKillsAtRandomMoments) {
  std::mt19937 random(7);
  int killed = 0;
  for (int chunks = 0; chunks < 18; chunks += 1 + static_cast<int>(random() % 3)) {
    const std::string soon = "sleep 0.00" + std::to_string(random() % 10) + "; kill -9 $job";
    killed +=
        stop("chaosmap " + map + "--isa scalar --threads 1 -o map.png", chunks, soon).status == 137
            ? 1
            : 0;
  }
  EXPECT_GE(killed, 3);
  EXPECT_THAT(succeed(map + "--data map.zarr -o map.png").err, HasSubstr("resuming"));
  expect_the_bits_of_a_plain_run();
  succeed(map + "-o plain.png");
  EXPECT_EQ(file("map.png"), file("plain.png"));
}

TEST_F(Resume, AReusedStoreGivesTheFilesOfAFreshRunAndIsLeftAsItWas) {
  map = "render --system chain-2 --set l2=0.5 --size 260x4 --precision f32 --dt 0.01 ";
  succeed(map + "--t-max 2 --data short.zarr && cp -r short.zarr copy.zarr");
  map += "--t-max 4 ";
  EXPECT_THAT(succeed("render --reuse short.zarr --t-max 4 --data map.zarr -o map.png").err,
              HasSubstr("% of the samples were computed"));
  expect_the_bits_of_a_plain_run();
  succeed(map + "-o plain.png");
  succeed(map + "--reuse short.zarr -o repeated.png");
  EXPECT_EQ(file("map.png"), file("plain.png"));
  EXPECT_EQ(file("repeated.png"), file("plain.png"));
  EXPECT_EQ(shell("diff -r short.zarr copy.zarr").status, 0);
}

TEST_F(Resume, ReuseRefusesAllButALaterTMaxOfAMapOfEvents) {
  succeed("render --size 4 --t-max 2 --data a.zarr -o a.png");
  succeed("render --size 4 --t-max 2 --map lyapunov --data b.zarr");
  const std::string reuse = "render --reuse a.zarr ";
  expect_refusal(reuse + "--t-max 1", {"already reaches 2 s", "later --t-max"});
  expect_refusal(reuse + "--t-max 3 --m2 2 --size 5", {"m2 is 1 there and 2 here", "size"});
  expect_refusal(reuse + "--t-max 3 --verify", {"verify is false there"});
  expect_refusal(reuse + "--t-max 3 --system spring", {"another system"});
  expect_refusal(reuse + "--t-max 3 --data ./a.zarr/", {"is the store to reuse"});
  expect_refusal(reuse + "--t-max 3 -o a.zarr/map.png", {"lies inside"});
  expect_refusal("render --t-max 3 --reuse b.zarr", {"lyapunov", "read at t-max"});
  expect_refusal("render --t-max 3 --reuse a.png", {"is a file", "--data DIR.zarr"});
  expect_refusal("render --t-max 3 --reuse c.zarr", {"does not exist"});
}

TEST_F(Resume, AfterCtrlCWhichSaysHow) {
  const Result result = stop("chaosmap " + map + "--isa scalar --threads 1", 2, "kill -INT $job");
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.err, HasSubstr("of 20 chunks; run the same command again"));
  succeed(map + "--data map.zarr");
  expect_the_bits_of_a_plain_run();
}

TEST_F(Resume, ComputesOnlyChunksThatAreMissingOrDamaged) {
  succeed(map + "--data map.zarr");
  EXPECT_THAT(succeed(map + "--data map.zarr/").err,
              AllOf(HasSubstr("20 of 20"), HasSubstr(" 0 steps run")));
  shell(
      "truncate -s -9 map.zarr/values/c/0/3; rm map.zarr/status/c/0/7\n"
      "printf xyz | dd of=map.zarr/values/c/0/19 bs=1 seek=40 conv=notrunc");
  EXPECT_THAT(succeed("render --backend cpu --recipe map.zarr --data map.zarr").err,
              HasSubstr("17 of 20"));
  expect_the_bits_of_a_plain_run();
}

TEST_F(Resume, AChunkLostDuringTheRunIsAnError) {
  use_eight_small_chunks();
  put("map.png", "old picture");
  for (const auto& [output, harm] : {std::pair{"-o map.png", "rm values/c/0/0"},
                                     {"-o map.png", "cp status/c/0/1 status/c/0/0"},
                                     {"", "truncate -s -1 values/c/0/0"}}) {
    shell("rm -rf map.zarr");
    const Result result =
        stop("chaosmap " + map + "--isa scalar --threads 1 " + output, 2,
             "kill -STOP $job; cd map.zarr; " + std::string(harm) + "; kill -CONT $job");
    EXPECT_EQ(result.status, 1) << harm;
    EXPECT_THAT(result.err, AllOf(HasSubstr("vanished"), HasSubstr("the same command again")));
    EXPECT_EQ(file("map.png"), "old picture");
  }
  EXPECT_THAT(succeed(map + "--data map.zarr").err, HasSubstr("7 of 8"));
  expect_the_bits_of_a_plain_run();
}

TEST_F(Resume, RestoresMetadataThatIsLostDuringTheRun) {
  use_eight_small_chunks();
  const std::string harm = "kill -STOP $job; rm map.zarr/{zarr.json,phi/c/0}; kill -CONT $job";
  EXPECT_EQ(stop("chaosmap " + map + "--isa scalar --threads 1", 1, harm).status, 0);
  expect_the_bits_of_a_plain_run();
}

class Misplaced : public Resume {
 protected:
  /// Without a stamp it is a store of the first release, whose chunks have none either.
  void make(const std::string& command, const std::string& store, bool stamped) const {
    shell("rm -rf " + store);
    succeed(command + "--data " + store);
    if (stamped) return;
    shell("sed -i /chaosmap_stamp/d " + store + "/zarr.json; rm -r " + store + "/status/c");
    succeed(command + "--data " + store);
  }
};

TEST_F(Misplaced, ChunksAreComputedAgainWithOrWithoutStamps) {
  const std::string wide =
      "render --backend cpu --size 1536x4 --x-range 1:3 --t-max 4 --verify --tolerance 1e-5 ";
  for (const bool stamped : {true, false}) {
    make(wide, "right.zarr", stamped);
    make(wide + "--m2 1.001 ", "other.zarr", stamped);
    for (const auto& [harm, sound] : std::vector<std::pair<std::string, int>>{
             {"true", 6},
             {"for a in values status confirmed; do swap $a; done", 4},
             {"swap values", 4},
             {"swap status", 4},
             {"swap confirmed", 4},
             {"for a in values status confirmed; do cp ../other.zarr/$a/c/0/4 $a/c/0; done", 5}}) {
      SCOPED_TRACE(harm + (stamped ? ", with stamps" : ", without"));
      shell(
          "swap() { mv $1/c/0/2 x; mv $1/c/0/5 $1/c/0/2; mv x $1/c/0/5; }\n"
          "rm -rf map.zarr; cp -r right.zarr map.zarr; cd map.zarr; " +
          harm);
      if (stamped && sound < 6) {
        EXPECT_THAT(succeed("recolor map.zarr -o map.png").err,
                    HasSubstr(std::to_string((6 - sound) * 1024) + " of the store's 6144"));
      }
      EXPECT_THAT(succeed(wide + "--data map.zarr").err,
                  HasSubstr(std::to_string(sound) + " of 6 chunks"));
      EXPECT_EQ(shell("diff -r right.zarr map.zarr").out, "");
    }
  }
}

TEST_F(Misplaced, NoSoundChunkFailsItsSpotCheck) {
  for (const char* settings :
       {"--size 3x600", "--size 2x600 --damping 0.1 --map lyapunov", "--dt 0.5",
        "--map divergence --refine", "--center 2.2,-1.1 --span 1e-20", "--preset proportions"}) {
    const std::string command = "render --backend cpu --size 9 --t-max 2 " + std::string(settings);
    make(command + " ", "map.zarr", /*stamped=*/false);
    const std::string err = succeed(command + " --data map.zarr").err;
    EXPECT_THAT(err, testing::AnyOf(HasSubstr("1 of 1 chunks"), HasSubstr("3 of 3 chunks")))
        << settings;
  }
}

class Warnings : public Resume {
 protected:
  /// The lines that tell of drift or failure.
  std::string of(const std::string& arguments) const {
    return shell("chaosmap " + arguments + " 2>&1 | grep -E 'drifted|integration failed'").out;
  }
};

TEST_F(Warnings, OutlastTheFirstRun) {
  for (const auto& [step, word] : {std::pair{"0.03", "drifted"}, {"0.15", "failed"}}) {
    const std::string coarse =
        "render --backend cpu --size 300x9 --t-max 5 --data map.zarr --dt " + std::string(step);
    shell("rm -rf map.zarr");
    const std::string first = of(coarse);
    EXPECT_THAT(first, HasSubstr(word));
    EXPECT_EQ(of(coarse), first);
    EXPECT_EQ(of("recolor map.zarr -o map.png"), first);
    shell("rm map.zarr/values/c/0/1");
    EXPECT_EQ(of(coarse), first);
  }
}

TEST_F(Warnings, OutlastAKill) {
  // The first chunks have the most energy, and drift.
  const std::string coarse = map + "--x-range -3:0 --y-range 0:0.1 --map lyapunov --dt 0.03 ";
  ASSERT_EQ(stop("chaosmap " + coarse + "--isa scalar --threads 1", 1, "kill -9 $job").status, 137);
  EXPECT_THAT(of("recolor map.zarr -o map.png"), HasSubstr("drifted"));
  EXPECT_THAT(of(coarse + "--data map.zarr"), HasSubstr("drifted"));
}

TEST_F(Resume, AdvisesOnlyWhatWouldHelp) {
  succeed("render --backend cpu --size 9 --t-max 1 --data map.zarr");
  expect_refusal("render --size 9 --data map.zarr", {"giving it to --recipe"});
  const std::string err =
      shell("chaosmap render --recipe map.zarr --t-max 100 --data map.zarr").err;
  EXPECT_THAT(err, AllOf(HasSubstr("t-max is 1 there and 100 here"), HasSubstr("another store"),
                         testing::Not(HasSubstr("--recipe"))));
}

TEST_F(Resume, AfterAFullDisk) {
  // With no room for a new file, but for its first few bytes.
  stop("chaosmap " + map + "--isa scalar --threads 1", 2, "kill -9 $job");
  const Result result = shell("ulimit -f 1; chaosmap " + map + "-q --data map.zarr");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, AllOf(HasSubstr("map.zarr/values"), HasSubstr("to go on")));
  succeed(map + "--data map.zarr");
  expect_the_bits_of_a_plain_run();
}

TEST_F(Resume, ClearsAwayTheTilesOfAKilledPyramid) {
  ASSERT_EQ(
      stop("chaosmap " + map + "--isa scalar --threads 1 -o map.dzi", 1, "kill -9 $job").status,
      137);
  EXPECT_EQ(files().size(), 2);
  succeed(map + "--data map.zarr -o map.dzi");
  EXPECT_THAT(files(), testing::ElementsAre("map.dzi", "map.html", "map.zarr", "map_files"));
}

TEST_F(Resume, TwoRunsAtOnceDoNotCorruptAStore) {
  const std::string run = "chaosmap " + map + "-q --data map.zarr";
  // The second waits for the first, or is refused.
  const Result result = shell(run + " & " + run + "; second=$?; wait $!; echo $(($? + second))");
  EXPECT_THAT(result.out, testing::AnyOf("0\n", "2\n"));
  expect_the_bits_of_a_plain_run();
}

TEST_F(Resume, RefusesAnotherMapOrFolderAndLeavesItAlone) {
  const std::string small = "render --backend cpu --size 9 --t-max 1 --data map.zarr ";
  succeed(small);
  succeed(small + "--t-max 1.0 --dt 0.01 --epsilon 1 --palette gray");  // The same values.
  std::string before = listing();
  expect_refusal(small + "--t-max 2 --m2 3",
                 {"t-max is 1 there and 2 here", "m2 is 1 there and 3 here"});
  expect_refusal(small + "--precision f64", {"precision is f32 there and f64 here"});
  expect_refusal(small + "--verify", {"verify is false there and true here"});
  EXPECT_EQ(listing(), before);

  shell(R"(sed -i -E 's/("arithmetic": ?")/\1ff/' map.zarr/zarr.json)");
  before = listing();
  expect_refusal(small, {"arithmetic differs"});
  EXPECT_EQ(listing(), before);

  shell("rm -r map.zarr; mkdir map.zarr; echo mine > map.zarr/thesis.tex");
  before = listing();
  expect_refusal(small, {"map.zarr"});
  EXPECT_EQ(listing(), before);
}

class Mpi : public Resume {
 protected:
  void SetUp() override {
    if (shell("mpirun --version | grep -q 'Open MPI' && test -f \"$(dirname \"$(which "
              "chaosmap)\")\"/libchaosmap_mpi.so")
            .status != 0) {
      GTEST_SKIP() << "it needs a build with Open MPI";
    }
  }

  /// Open MPI never frees some of its memory.
  static std::string mpirun(int ranks, const std::string& options = "") {
    return "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe " + options +
           " -n " + std::to_string(ranks) + " chaosmap ";
  }

  /// With mpi_log.cpp preloaded into every rank, which ASan must be told to allow.
  static std::string logged_mpirun(int ranks) {
    return mpirun(ranks,
                  "-x ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0 "
                  "-x LD_PRELOAD=\"$(dirname \"$(which chaosmap)\")\"/tests/cli/libmpi_log.so");
  }

  /// In bytes, during the last logged run.
  std::size_t longest_message_from(int rank) const {
    return std::stoul(shell("sort -n sent-by-" + std::to_string(rank) + " | tail -n 1").out);
  }
};

TEST_F(Mpi, ThreeRanksShareAMapAndGiveItsBits) {
  // Scalar code is slow enough that no rank can finish the map before the others have a turn.
  const Result result = shell(logged_mpirun(3) + map + "--isa scalar --threads 1 --data map.zarr");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.err, HasSubstr("3 ranks: 3 on cpu"));
  expect_the_bits_of_a_plain_run();

  // A chunk of 136 x 12 values or more is far longer than a greeting or a probe of the arithmetic.
  // The widest has 256 x 12, which must come compressed, and not as five bytes a value.
  for (const int rank : {1, 2}) {
    EXPECT_GT(longest_message_from(rank), 1000);
    EXPECT_LT(longest_message_from(rank), 5 * 256 * 12);
  }
}

TEST_F(Mpi, RanksRefineAndPaintWhatTheyComputed) {
  const std::string coarse =
      "render --backend cpu --isa scalar --size 22000x16 --t-max 2 --dt 0.1 ";
  for (const std::string outputs :
       {"-o map.png --palette 000000,c82800,ffffc8_r --color-never 102030 --color-not-yet navy",
        "-o map.bmp --samples 2 --size 9000x9 --palette gray",
        "-o map.png --data map.npy --mask mask.npy --refine --size 9000x96 --t-max 1"}) {
    SCOPED_TRACE(outputs);
    const std::string arguments = coarse + outputs;
    const Result result = shell(logged_mpirun(3) + arguments + " && sha256sum m* > shared; rm m*");
    EXPECT_GT(std::max(longest_message_from(1), longest_message_from(2)), 1000) << result.err;
    succeed(arguments + " --isa auto && sha256sum m* > alone; rm m*");
    EXPECT_EQ(file("shared"), file("alone"));
    EXPECT_THAT(file("alone"), HasSubstr("map."));
  }
}

TEST_F(Mpi, RanksCompileASystemFromItsRecipeAndResumeItsStore) {
  map += "--system chain-3 --set l3=l2/2 --size 2048x4 --t-max 5 ";
  succeed(map + "--data map.zarr && rm map.zarr/status/c/0/[1-6]");
  const Result result = shell(mpirun(3) + map + "--isa scalar --threads 1 --data map.zarr");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.err, AllOf(HasSubstr("3 ranks"), HasSubstr("2 of 8")));
  expect_the_bits_of_a_plain_run();
}

TEST_F(Mpi, RanksShareStatesForbiddenStartsAndBasins) {
  for (const std::string kind : {"--map state --energy 0 --t-max 3 --verify",
                                 "--system duffing --map basin --t-max 200 --precision f32"}) {
    map = "render --backend cpu --size 1024x4 " + kind + " ";
    const Result result = shell(mpirun(2) + map + "--isa scalar --threads 1 --data map.zarr");
    ASSERT_EQ(result.status, 0) << result.err;
    expect_the_bits_of_a_plain_run();
    shell("rm -r map.zarr plain.zarr");
  }
}

TEST_F(Mpi, RanksComputeWhatAReusedStoreLeavesOpen) {
  map += "--size 2048x4 --precision f32 --verify ";
  succeed(map + "--t-max 3 --data short.zarr");
  const Result result = shell(logged_mpirun(2) + "render --backend cpu --isa scalar --threads 1 " +
                              "--reuse short.zarr --t-max 8 --data map.zarr");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_GT(longest_message_from(1), 1000);
  map += "--t-max 8 ";
  expect_the_bits_of_a_plain_run();
}

TEST_F(Mpi, AKilledJobResumesWithAnyNumberOfRanks) {
  EXPECT_NE(stop(mpirun(3) + map + "--isa scalar --threads 1", 2, "pkill -9 -n -P $job").status, 0);
  const Result result = shell(mpirun(2) + map + "--data map.zarr");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.err, HasSubstr("resuming"));
  expect_the_bits_of_a_plain_run();
}

TEST_F(Mpi, CtrlCSaysHowToGoOn) {
  // mpirun takes a second to pass the signal on, so the job must last longer than that.
  const Result result =
      stop(mpirun(2) + "render --backend cpu --size 90000x100 --t-max 300", 1, "kill -INT $job");
  EXPECT_NE(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("run the same command again"));
}

TEST_F(Mpi, RefusesALauncherOfAnotherMpi) {
  const Result result = shell("ASAN_OPTIONS=detect_leaks=0 PMI_SIZE=2 chaosmap render --size 4");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("finds no others"));
}

TEST_F(Mpi, BadInputEndsEveryRank) {
  Result result = shell(mpirun(3) + "render --theta 1 --data map.zarr");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("theta"));
  result =
      shell(mpirun(1) + map + "--data map.zarr : -n 1 chaosmap " + map + "--m1 2 --data map.zarr");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("rank 1 has another command"));
  EXPECT_THAT(files(), testing::IsEmpty());
}

TEST_F(Program, WithoutMpiRefusesToBeOneOfSeveralRanks) {
  // Away from its module, any build is one without MPI.
  const Result result = shell(
      "cp \"$(which chaosmap)\" alone; OMPI_COMM_WORLD_SIZE=2 ./alone render --size 4 --data "
      "map.zarr");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("no MPI"));
  EXPECT_THAT(files(), testing::ElementsAre("alone"));
}

TEST_F(Program, WarnsOfSrunWithoutMpi) {
  const auto said_with = [&](const std::string& variables) {
    const Result result = shell(variables + " chaosmap render -q --backend cpu --size 4");
    EXPECT_EQ(result.status, 0);
    return result.err;
  };
  EXPECT_THAT(said_with("SLURM_STEP_NUM_TASKS=16 SLURM_LOCALID=0"),
              AllOf(HasSubstr("16 tasks"), HasSubstr("--mpi=pmix")));
  EXPECT_EQ(said_with("SLURM_STEP_NUM_TASKS=16 SLURM_LOCALID=1"), "");  // Once on each machine.
  EXPECT_EQ(said_with("SLURM_STEP_NUM_TASKS=1"), "");
}

TEST_F(Program, WarnsOfARankThatIsBoundToOneCore) {
  if (shell("nproc").out == "1\n") GTEST_SKIP() << "there is only one processor";
  const std::string render = " chaosmap render -q --backend cpu --size 4";
  const std::string bound = " taskset -c $(taskset -cp $$ | grep -oE '[0-9]+$')";
  EXPECT_THAT(shell("OMPI_COMM_WORLD_SIZE=1" + bound + render).err, HasSubstr("--bind-to none"));
  EXPECT_EQ(shell("OMPI_COMM_WORLD_SIZE=1" + render).err, "");
  EXPECT_EQ(shell(bound + render).err, "");
}

TEST_F(Program, RefusesDevicesThatMakeNoSense) {
  expect_refusal("render --devices 0,x", {"devices", "0,x", "0,2"});
  expect_refusal("render --devices 0,0", {"devices", "twice"});
  expect_refusal("render --devices all --backend cpu", {"devices", "cpu"});
  EXPECT_NE(shell("chaosmap render --size 4 --devices 99").status, 0);  // Never the CPU instead.
}

}  // namespace
}  // namespace chaosmap::test
