// Input as people type it, from the flag to the result.

#include <cmath>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, UnitsGiveTheBitsOfTheirValues) {
  succeed("render --size 8 --l1 9.1cm --l2 7cm --m1 100g --t-max 2s --data typed.npy -o typed.png");
  succeed("render --size 8 --l1 0.091 --l2 0.07 --m1 0.1 --t-max 2 --data si.npy");
  succeed("render --recipe typed.png --data again.npy");
  EXPECT_EQ(file("typed.npy"), file("si.npy"));
  EXPECT_EQ(file("again.npy"), file("si.npy"));
  expect_refusal("render --l1 10s", {"l1", "a time", "a length"});
}

TEST_F(Program, OptionsTakeUnitsToo) {
  const std::string trace = "trace --theta 2 --t-max 1 --csv - --every ";
  EXPECT_EQ(succeed(trace + "250ms").out, succeed(trace + "0.25").out);
  expect_refusal(trace + "1cm", {"every", "a time"});

  const std::string film = "animate --size 8 --frames 2 --t-max 1 ";
  succeed(film + "swing --theta 2 --trail 500ms -o swing/");
  succeed(film + "sweep --vary m2 --from 100g --to 1kg -o sweep/");
  succeed(film + "zoom --preset proportions --to 50cm,2kg --factor 2 -o zoom/");
  expect_refusal(film + "sweep --vary m2 --to 1m -o wrong/", {"to m2", "a mass"});
  expect_refusal(film + "zoom --to 1cm,2cm -o wrong/", {"to", "an angle"});
}

TEST_F(Program, ASideMayBeAMillionPixelsWhereTheFormatCanTakeIt) {
  succeed("render --size 1000000x1 --x-range -0.1:0.1 --y-range -0.1:0.1 -o long.png");
  // The header has the width and the height from byte 16, and a million is 0x0f4240.
  EXPECT_EQ(file("long.png").substr(16, 8), std::string("\0\x0f\x42\x40\0\0\0\1", 8));
  expect_refusal("render --size 134816x93537 -o poster.jpg", {"JPEG", ".png or a .dzi"});
  expect_refusal("render --size 1000000", {"size \"1000000\"", "limit"});
}

TEST_F(Program, EachCommandWarnsOfASlipEvenWhenQuiet) {
  EXPECT_THAT(succeed("trace -q --theta1 0 --theta2 0 --omega1 4 --t-max 1").err,
              HasSubstr("--omega2 0"));
  EXPECT_THAT(succeed("render -q --size 4 --x-range -180:180").err, HasSubstr("-180deg:180deg"));
  EXPECT_THAT(succeed("render -q --size 4 --l1 150 --l2 150 --g 0.1").err,
              HasSubstr("--t-max 3600"));
  EXPECT_THAT(succeed("uncertainty -q --count 5000 --t-max 3 --l1 90deg").err,
              HasSubstr("l1 is a length"));
}

TEST_F(Program, WhatAWarningSaysToTypeGivesWhatWasMeant) {
  // The times are those of SciPy's DOP853 at a tolerance of 1e-12.
  const auto flip = [&](const std::string& flags) {
    const std::string findings = succeed("trace " + flags).out;
    return std::stod(findings.substr(findings.find("first flip") + 10));
  };
  EXPECT_NEAR(flip("--theta 90deg"), 10.630, 5e-4);
  EXPECT_NEAR(flip("--model rods --theta pi/2 --theta2 pi"), 2.8858, 5e-5);
  EXPECT_NEAR(flip("--theta1 0 --theta2 0 --omega1 4 --beta 0"), 2.014, 5e-4);
  EXPECT_EQ(flip("--theta1 0 --theta2 0 --omega1 4 --omega2 0"), INFINITY);

  const std::string sweep =
      "animate sweep --vary theta --x alpha --x-range -1:1 --size 4 --frames 2";
  EXPECT_THAT(succeed(sweep + " --to 90 -o sweep/").err, HasSubstr("give --to 90deg"));
  expect_refusal("render --x-range 30:60deg", {"give each end its unit"});
}

TEST_F(Program, ASwingOfTheFirstReleaseGoesOnInItsPrecision) {
  const std::string film = "animate swing --theta 2 --epsilon 1e-13 --t-max 1 --frames 3 --size 8";
  succeed(film + " -o swing/");
  // That release wrote no heading and no stamps, and took f64 for this epsilon.
  ASSERT_EQ(shell("sed -i '1d;s/f64x2/f64/' swing/chaosmap-film.txt").status, 0);
  EXPECT_THAT(succeed(film + " -o swing/").err, HasSubstr("wrote"));
  EXPECT_THAT(file("swing/chaosmap-film.txt"), HasSubstr("precision = \"f64\""));
}

TEST_F(Program, AFilmWarnsOfASlipOnceAndOfItsOwnFramesNever) {
  const std::string film = "animate -q --size 8 --frames 9 --t-max 1 ";
  const std::string sweep = "sweep --y g --y-range 5:10 --vary phi --from 10 --to 90 -o a/";
  EXPECT_THAT(succeed(film + sweep).err, testing::MatchesRegex("[^\n]*--from 10deg[^\n]*\n"));
  EXPECT_EQ(succeed(film + "time --from 10ms -o b/").err, "");
  EXPECT_EQ(succeed(film + "zoom --center 0,0 --span 1 --factor 0.01 -o c/").err, "");
}

}  // namespace
}  // namespace chaosmap::test
