// tests/python/evaluate_test.py runs whole tables, through the command and the call.

#include "features/table/table.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "features/table/results.h"
#include "recipe/number.h"
#include "support/schema.h"

namespace chaosmap::table {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;
using Quantities = std::map<std::string_view, std::vector<double>>;

const Schema& spring() {
  static const Recipe recipe = test::parse_toml(R"([system]
    coordinates = ["r"]
    parameters = { m = 1, M = 2, k = 3 }
    lagrangian = "(m + M)*r_dot^2 - k*r^2")",
                                                "spring");
  return *recipe.schema();
}

Table read(std::string_view bytes, const Schema& schema = test::pendulum_schema()) {
  return read_table(bytes, "rig.csv", schema);
}

Quantities quantities_of(const Table& table) {
  Quantities found;
  for (const Column& column : table.columns) {
    if (column.quantity != nullptr) found[column.quantity->plain_name()] = column.values;
  }
  return found;
}

std::string utf16(std::u16string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  return bytes;
}

std::string written(const Table& table) {
  const HeldResults results(static_cast<std::int64_t>(table.rows()), false, false);
  std::string text = header_of(table, {}, false);
  for (std::size_t row = 0; row < table.rows(); ++row) text += row_of(table, results, row);
  return text;
}

TEST(Table, EveryWayOfSavingItGivesTheSameBits) {
  const Quantities meant{{"theta", {parse_number("120.5deg"), parse_number("-30deg")}},
                         {"l2", {0.091, 0.3}}};
  for (const std::string& bytes : std::vector<std::string>{
           "theta (deg),l2\n120.5,0.091\n-30,0.3\n",
           "\ufefftheta (deg),l2\r\n120.5,0.091\r\n-30,0.3",
           "theta [\xb0];l2 [cm]\r120,5;9,1\r-30;30\r",
           utf16(u"θ (°)\tl₂ / mm\r\n120,5\t91\r\n−30\t300\r\n"),
           "theta （deg）,l2 (cm)\n-,cm\n120.5,9.1\n-30,30\n",
           "sep=|\nTheta_deg|L2 in cm\n120.5|9.1\n-30|30\n",
           "\"Rig 2, second day\",,,\n,,,\n,theta,,l2\n,120.5°,,9.1 cm\n,,,\n,'-30 deg,,300mm\n\n",
           "\"theta\n(deg)\",\"l2\",note\n\"120,5\",\"0,091\",\"a \"\"b\"\"\nc\"\n-30,\"0,3\"\n",
           "# theta, l2,\ndeg, [cm],\n 120.5, 9.1,\n# later\n# theta, l2,\n-3E1, +30,\n",
           "theta1 (deg);l2;theta (error);from;to\n120,500;0,091;1;alpha;beta\n-30;0,300;1\n",
       }) {
    SCOPED_TRACE(bytes);
    const Table table = read(bytes);
    EXPECT_EQ(quantities_of(table), meant);
    EXPECT_THAT(table.warnings, IsEmpty());
    EXPECT_EQ(quantities_of(read(written(table))), meant);
  }
}

TEST(Table, ALongOneIsDecodedByItsHeader) {
  std::string bytes = "theta (\xb0);note\n";
  for (int row = 0; row < 3000; ++row) bytes += std::to_string(row % 180) + ",5;Gr\xf6\337e\n";
  EXPECT_EQ(read(bytes).columns[0].heading, "theta (°)");
}

TEST(Table, TheOtherCellsTellWhatAMarkMeans) {
  EXPECT_THAT(read("l1;l2\n1,234;2").columns[0].values, ElementsAre(1.234));
  EXPECT_THAT(read("l1;l2\n1.234;2").columns[0].values, ElementsAre(1.234));
  EXPECT_THAT(read("l1\n1,234\n1.250,5").columns[0].values, ElementsAre(1.234, 1250.5));
  EXPECT_THAT(read("l1\n1,250.5").columns[0].values, ElementsAre(1250.5));
  EXPECT_THAT(read("l1\n1,234\n2,5").columns[0].values, ElementsAre(1.234, 2.5));
  EXPECT_THAT(read("l1,l2\n\"0,234\",2").columns[0].values, ElementsAre(0.234));
}

TEST(Table, APointThatMayPartThousandsEarnsAWarning) {
  EXPECT_THAT(read("l1 (mm);l2\n1.200;2\n950;2").warnings, ElementsAre(HasSubstr("1.200")));
  EXPECT_THAT(read("l1 (mm);l2\n1.200;2.5").warnings, IsEmpty());
}

TEST(Table, ConstantsAboveTheHeaderAndNotesAreLeftAsTheyAre) {
  const Table table = read("g;9,81\nnote;phi\n1,10;0,5\nlate;1");
  EXPECT_THAT(table.columns[0].cells, ElementsAre("1,10", "late"));
  EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("above the header")));
}

TEST(Table, AnEmptyCellIsAGap) {
  EXPECT_THAT(read("phi\n'-").columns[0].values, ElementsAre(IsNan()));
  EXPECT_THAT(read("run,phi\na,\nb,#N/A\nc,NaN\nd,1").columns[1].values,
              ElementsAre(IsNan(), IsNan(), IsNan(), 1));
}

TEST(Table, ASystemsNamesKeepTheirCase) {
  EXPECT_EQ(
      quantities_of(read("M (g),m,R_DOT (cm/s),r (mm),r_min,energy\n5,6,7,8,9,1", spring())),
      (Quantities{{"M", {0.005}}, {"m", {6}}, {"r_dot", {0.07}}, {"r", {0.008}}, {"energy", {1}}}));
  for (const char* heading : {"K", "k0", "r_min", "k (lbf/in)"}) {
    EXPECT_THAT([&] { read(std::string("m,") + heading + "\n1,2", spring()); },
                testing::ThrowsMessage<BadInput>(AllOf(HasSubstr(heading), HasSubstr("unclear"))));
  }
}

TEST(Table, WhatIsUnclearIsRefusedWithItsLineAndCause) {
  struct Case {
    std::string bytes;
    const char *where, *cause;
  };
  for (const auto& [bytes, where, cause] : std::vector<Case>{
           {"l1,l2\n1,2\n\n\"1,234\",2", "line 4: l1 \"1,234\"", "write 1.234 or 1234"},
           {"l1;l2\n1,234;0.5", "line 2", "write 1.234 or 1234"},
           {"l1;l2\n1.234;0,5", "line 2", "write 1,234 or 1234"},
           {"l1;l2\n1.234.567,5;1", "line 2", "thousands separators"},
           {"l1,l2\n1,5,2,5", "line 2: it has 4 cells, but the header has 2", "quotes"},
           {"note,l1,l2\n\"a\nb\",1,2\nc,1", "line 4: it has 2 cells", "a cell"},
           {"Title\nthetta,phi\n1,2", "line 2", "did you mean theta?"},
           {"initial theta,phi\n1,2", "line 1", "did you mean theta?"},
           {"theta (gon),phi\n1,2", "line 1", "\"gon\" is no unit"},
           {"l1 (deg)\n1", "line 1", "deg is for an angle"},
           {"phi,theta2\n1,2", "line 1", "give the same thing"},
           {"l1\n1\n2 s", "line 3", "s is for a time"},
           {"m1 (g)\n-2", "line 2", "must be positive"},
           {"theta,theta_dot\n1,2", "line 1", "the rates are called alpha, beta, omega2"},
           {"theta (deg)\npi/2", "line 2", "pi does not go with"},
           {"theta\n10-20", "line 2", "a range or a date"},
           {"theta,phi\n1,#DIV/0!", "line 2: phi", "expected a finite number"},
           {"theta,note\n1,\"a\n2,b\n", "line 2", "never closed"},
           {"theta,note\n1,\"a\" b\n2,\"c\"\n", "line 2", "out of place"},
           {"\n1,2\n3,4", "line 2", "names such as theta,phi"},
           {"theta,phi\n,\n", "line 1", "no starts"},
           {" \n", "rig.csv", "is empty"},
           {"PK\x03\x04\x14 a workbook", "rig.csv", "save it as CSV"},
           {"theta,a\n1" + std::string(1000, ',') + "x", "line 2", "more than 1000 columns"},
           {std::string(max_bytes + 1, '1'), "rig.csv", "64 MiB"},
       }) {
    const std::string_view text = bytes;
    EXPECT_THAT([&] { read(text); },
                testing::ThrowsMessage<BadInput>(AllOf(HasSubstr(where), HasSubstr(cause))))
        << text.substr(0, 80);
  }
}

TEST(Table, WhatIsProbablyASlipEarnsAWarning) {
  for (const auto& [bytes, warning] : std::vector<std::pair<const char*, const char*>>{
           {"theta\n1\n-123.456", "line 3: theta \"-123.456\" has no unit, so it is in radians"},
           {"l1\n10cm\n12", "line 3: l1 \"12\" has no unit"},
           {"l1,0.3\ntheta,phi\n1,2", "line 1 is above the header"},
           {"run,phi\nA,1\nTotal,1", "line 3 begins with \"Total\""},
           {"theta,t_max (s)\n1,2", "t-max is one setting"},
       }) {
    EXPECT_THAT(read(bytes).warnings, ElementsAre(HasSubstr(warning))) << bytes;
  }
  EXPECT_THAT(read("theta (rad),run,delta,x1,sampling\n100").warnings, IsEmpty());
}

TEST(Table, CopiedTextStaysTextAndNumbersStayNumbers) {
  EXPECT_EQ(written(read("theta;=x;status;\n-pi/2;=1+1;@a;+b\n-1,5;-2,5;\"a;=b\";-1e3\n")),
            "theta,'=x,input_status,,value,status\n"
            "'-pi/2,'=1+1,'@a,'+b,0,not_computed\n"
            "-1.5,\"-2,5\",\"a;=b\",-1e3,0,not_computed\n");
}

}  // namespace
}  // namespace chaosmap::table
