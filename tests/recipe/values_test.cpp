#include "recipe/values.h"

#include <gmock/gmock.h>

#include <numbers>

#include "helpers.h"

namespace chaosmap::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

TEST(Values, Booleans) {
  for (const char* text : {"true", "Yes", " ON ", "1"}) EXPECT_TRUE(parse_boolean(text)) << text;
  for (const char* text : {"FALSE", "no", "Off", "0"}) EXPECT_FALSE(parse_boolean(text)) << text;
  for (const char* text : {"", "2", "maybe"}) {
    EXPECT_THAT(refusal(parse_boolean, text), HasSubstr("true or false")) << text;
  }
}

TEST(Values, IntegersAreAnyWholeNumber) {
  EXPECT_EQ(parse_integer("-12"), -12);
  EXPECT_EQ(parse_integer("1e3"), 1000);
  EXPECT_EQ(parse_integer("4.0"), 4);
  for (const char* text : {"", "2.5", "pi", "four", "1e30", "9007199254740993", "1920-1080"}) {
    EXPECT_THAT(refusal(parse_integer, text), HasSubstr("whole number")) << text;
  }
}

TEST(Values, RangesRunUpwards) {
  EXPECT_EQ(parse_range(" -180° : pi/2 "), (Range{-pi, pi / 2}));
  EXPECT_THAT(refusal(parse_range, "2:1"), HasSubstr("reversed"));
  EXPECT_THAT(refusal(parse_range, "pi:180deg"), HasSubstr("empty"));
  EXPECT_THAT(refusal(parse_range, "0,5:1,5"), HasSubstr("decimal point"));
  for (const char* text : {"", "1", "1:", ":1", "1:2:3", "1,2"}) {
    EXPECT_THAT(refusal(parse_range, text), HasSubstr("LO:HI")) << text;
  }
}

TEST(Values, PointsMayStandInBrackets) {
  for (const char* text : {"1,-pi", " (1, -pi) ", "[ 1 , -π ]"}) {
    EXPECT_EQ(parse_point(text), (Point{1, -pi})) << text;
  }
  for (const char* text : {"", "()", "1", "1,", "1,5,2,5", "1:2"}) {
    EXPECT_THAT(refusal(parse_point, text), HasSubstr("X,Y")) << text;
  }
  EXPECT_THROW(parse_point("(1,2]"), BadValue);
}

TEST(Values, SizesAreWidthThenHeight) {
  for (const char* text : {"31x17", "31 X 17", "31×17"}) {
    EXPECT_EQ(parse_size(text), (Size{31, 17})) << text;
  }
  EXPECT_EQ(parse_size("1"), (Size{1, 1}));
  EXPECT_EQ(parse_size("1e6"), (Size{max_side, max_side}));
  EXPECT_EQ(parse_size("134816x93537"), (Size{134816, 93537}));
  for (const char* text : {"0", "-4", "0x10", "8x1000001", "4294967297"}) {
    EXPECT_THAT(refusal(parse_size, text), HasSubstr("from 1 to 1000000")) << text;
  }
  for (const char* text : {"", "x", "8x", "8x8x8", "2.5", "640,480", "big"}) {
    EXPECT_THAT(refusal(parse_size, text), HasSubstr("WxH")) << text;
  }
}

}  // namespace
}  // namespace chaosmap::test
