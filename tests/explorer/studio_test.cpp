// The routes that make the explorer a studio: screens, places, systems, cures, dives and saves.

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <vector>

#include "base/errors.h"
#include "exploring.h"
#include "output/sink.h"
#include "plan/pilot.h"

namespace chaosmap::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Studio : public Exploring {
 protected:
  /// The tiles of /api/image, put together.
  std::string joined(const std::string& words, double shrink) {
    const Json view = json("view", words);
    const std::size_t side = view.at("tileSide");
    const auto shrunk = [&](const char* name) {
      return static_cast<std::size_t>(std::ceil(view.at(name).get<int>() / std::max(shrink, 1.0)));
    };
    const std::size_t width = shrunk("width");
    const std::size_t height = shrunk("height");
    std::string all(4 * width * height, 0);
    for (std::size_t top = 0; top < height; top += side) {
      for (std::size_t left = 0; left < width; left += side) {
        const std::string tile = ask("/api/image", fmt::format("{} shrink={} tile={},{}", words,
                                                               shrink, left / side, top / side))
                                     .body;
        const std::size_t row = 4 * std::min(side, width - left);
        for (std::size_t y = 0; y * row < tile.size(); ++y)
          all.replace(4 * ((top + y) * width + left), row, tile, y * row, row);
      }
    }
    return all;
  }

  /// The pixels of `render`, as RGBA.
  std::string painted(const std::string& words) const {
    const MapPlan plan = plan_of(words);
    PictureSink picture(plan);
    Progress progress;
    const std::vector<Backend*> backends = processor_.backends();
    transfer(computed_source(plan, backends), picture, progress);
    const std::size_t each = picture.header().format.bytes();
    std::string rgba;
    picture.read([&](Pixels rows) {
      for (std::size_t i = 0; i < rows.size(); i += each)
        rgba.append(reinterpret_cast<const char*>(&rows[i]), each).append(4 - each, '\xff');
    });
    return rgba;
  }

  /// How many colours the view's coarsest pass has.
  std::size_t colors_in(const Json& view) {
    const std::string query = fmt::format("shrink={}", view.at("passes").front().get<double>());
    const std::string rgba =
        finished(
            explorer_.answer({"/api/image", query_of(query, view.at("address").get<Fields>())}))
            .body;
    std::set<std::string> colors;
    for (std::size_t i = 0; i < rgba.size(); i += 4) colors.insert(rgba.substr(i, 4));
    return colors.size();
  }

  /// The view that follows from these further fields.
  Json moved(const Json& view, const Json& fields) {
    const auto map = fields.get<std::map<std::string, std::string>>();
    return after(view, "view", "", {map.begin(), map.end()});
  }
};

TEST_F(Studio, JoinedTilesHaveThePixelsOfARender) {
  for (const std::string words :
       {"size=270x260 t-max=0.6", "size=270x260 t-max=0.6 relief=2 color-range=fit",
        "size=260x9 t-max=2 map=outcome shade=true relief=1", "size=260x9 t-max=2 map=outcome",
        "size=9x260 t-max=0.5 map=state relief=1", "size=260x9 t-max=2 color-never=transparent",
        "size=40x9 t-max=2 dt=0.05 verify=true"}) {
    EXPECT_TRUE(joined(words, 1) == painted(words)) << words;
    EXPECT_TRUE(joined(words, 0.5) == painted(words + " samples=2")) << words;
  }
}

TEST_F(Studio, NewColoursAndASaveOfTheViewComputeNothing) {
  const std::string view = "size=60x40 t-max=2 map=outcome ";
  joined(view, 0.5);
  const std::int64_t computed = tiles_computed();
  joined(view + "shade=true palette=mosaic", 0.5);
  ask("/api/save", view + "samples=2");
  EXPECT_EQ(tiles_computed(), computed);
}

TEST_F(Studio, AScreenWidensTheWindowWithoutDistortingIt) {
  const Json whole = json("view", "t-max=1 screen=1920x1080");
  EXPECT_EQ(words_of(whole), "map=flip t-max=1 center=0,0 span=11.17011 size=1920x1080");
  EXPECT_EQ(whole.at("magnification"), "1");
  EXPECT_EQ(after(whole, "view", "screen=1920x1080"), whole);
  // A box that is a tenth as high as the screen, and far narrower.
  const Json box = after(whole, "view", "frame=0.745,0.755,0.45,0.55 screen=1920x1080");
  EXPECT_EQ(box.at("place"), "2.7925275, 0, 1.117011");
  EXPECT_EQ(box.at("magnification"), "10");
  EXPECT_EQ(after(box, "view", "home=1"), whole);
  // A mass cannot be widened past zero.
  EXPECT_EQ(address_after("t-max=1 size=8 x=m1 x-range=0.1:2 screen=80x8"),
            "map=flip t-max=1 x=m1 x-range=0.1:2 size=80x8");
  EXPECT_EQ(address_after("screen=8x8 follow=1"),
            "map=flip t-max=auto model=rods size=8 color-range=fit");
}

TEST_F(Studio, TheFirstViewWouldPassThePilotThatItIsSpared) {
  for (const char* screen : {"1920x1080", "1024x768", "390x844"}) {
    const MapPlan plan = plan_of(address_after(fmt::format("map=flip follow=1 screen={}", screen)));
    EXPECT_EQ(plan.experiment.precision, Precision::f32);
    EXPECT_EQ(piloted_precision(plan, population_of(plan.plane)), Precision::f32) << screen;
  }
}

TEST_F(Studio, AnAbsoluteAngleKeepsThePendulumsInTheMiddle) {
  const Json view = json("view", "size=8 t-max=1 center=2.00000000000000000001,-1.5 span=1e-22");
  const Json absolute = after(view, "view", "set.y=theta2");
  EXPECT_EQ(absolute.at("place"), "2.00000000000000000001, 0.50000000000000000001, 1e-22");
  EXPECT_EQ(after(absolute, "view", "set.y=phi"), view);
}

TEST_F(Studio, LongTickLabelsAreFewer) {
  const Json view = json("view", "size=64 t-max=5 center=2.17,-1.1 span=6.336e-30");
  EXPECT_EQ(view.at("x").at("ticks").back().at("marks").size(), 3);
}

TEST_F(Studio, APlaceIsTakenHoweverItIsWritten) {
  const Json here = json("view", "size=8 t-max=1");
  const Json there = json("view", "size=8 t-max=1 center=2,-1 span=0.5");
  for (const std::string& place : std::vector<std::string>{
           there.at("place"), there.at("command"), there.at("stop"), there.at("recipe"),
           " (2, -1, 1/2)\r\n", "2 -1 0.5", "--center=2,-1 --span 0.5",
           "build/chaosmap render --t-max 1 \\\n --center '2, -1' --span 0.5 -q -o a.png",
           "tools/run render --t-max 1 --center 2,-1 --span 0.5",
           "http://localhost:8314/?t-max=1&center=2%2C-1&span=0.5"}) {
    const Json view = after(here, "view", "", {{"place", place}});
    EXPECT_EQ(view.at("place"), there.at("place")) << place;
    EXPECT_EQ(view.at("values").at("t-max"), "1") << place;
  }
  EXPECT_EQ(after(here, "view", "screen=16x9", {{"place", "Wood grain"}}).at("place"),
            "0.845, 1.9, 0.1");
}

TEST_F(Studio, AClickedStartIsItsPixelsOwn) {
  for (const std::string words :
       {"center=2.2,-1.1 span=1 precision=f32", "center=2.2,-1.1 span=1e-20",
        "theta=2.5 x=l2 x-range=0.5:2 x-scale=log", "system=chain-2"}) {
    const Json view = json("view", words + " size=9x7 t-max=6 pick=0.95,0.7");
    const Json swing = after(view, "swing", "");
    EXPECT_EQ(swing.at("frames"), after(view, "swing", "pixel=8,2").at("frames")) << words;
    EXPECT_NEAR(view.at("start").at("at").front(), 8.5 / 9, 1e-6) << words;
  }
  const Json deep = json("view", "size=9 t-max=1 center=2,1 span=3e-20 pick=0.5,0.5");
  EXPECT_EQ(after(deep, "swing", "neighbours=view").at("epsilon"), 1e-22);
  EXPECT_EQ(after(deep, "view", "set.x=m1").at("start"), nullptr);
  EXPECT_EQ(json("start", "size=9 pixel=4,4").at("value"), "never: too little energy");
}

TEST_F(Studio, AnEditedSystemKeepsTheViewAndTravelsInItsAddressAndItsPicture) {
  const std::string text = json("setup", "").at("system").at("text");
  const Json pendulum =
      json("view", "size=9 t-max=4 m2=2 center=2.2,-1.1 span=0.5 precision=f64 pick=0.5,0.5");
  const Json edited = after(pendulum, "view", "", {{"set.system", text}});
  EXPECT_EQ(edited.at("place"), "2.2, 1.1, 0.5");  // Its y is the lower arm's own angle.
  // They are the same equations in another form, so only the steps' errors differ.
  EXPECT_NEAR(after(edited, "swing", "").at("flip"), after(pendulum, "swing", "").at("flip"), 1e-3);
  EXPECT_EQ(after(edited, "view", ""), edited);

  const std::string png =
      finished(explorer_.answer({"/api/save", edited.at("address").get<Fields>()})).body;
  EXPECT_EQ(after(json("open", "name=a.png", png), "view", "").at("key"), edited.at("key"));

  std::string heavier = text;
  heavier.replace(heavier.find("m2 = 1"), 6, "m2 = 3");
  EXPECT_EQ(after(edited, "view", "", {{"set.system", heavier}}).at("values").at("system.set.m2"),
            "3");
  EXPECT_EQ(words_of(after(edited, "view", "set.system=magnetic")),
            "map=outcome t-max=60 x-range=-2:2 y-range=-2:2 size=9 system=magnetic");
}

TEST_F(Studio, ThePendulumsTextKeepsTheMotionOfAnyKindOfStart) {
  const std::string text = json("setup", "").at("system").at("text");
  for (const std::string start :
       {"theta=2.5 phi=0.3 x=m2 x-range=1:2 y=l2 y-range=1:2",
        "center=2.2,-0.5 span=0.5 alpha=3 beta=2", "theta=2 x=alpha x-range=1:3 y=beta y-range=3:6",
        "x=theta x-range=2:3 y=alpha y-range=1:2 phi=0.5",
        "energy=30 x=theta2 x-range=0:1 y=p2 y-range=1:3"}) {
    const Json pendulum = json("view",
                               "size=9 t-max=4 dt=0.002 precision=f64 pick=0.5,0.5 palette=magma "
                               "annotate=true title=alpha " +
                                   start);
    const Json edited = after(pendulum, "view", "", {{"set.system", text}});
    EXPECT_EQ(edited.at("values").at("palette"), "magma") << start;
    EXPECT_EQ(edited.at("values").at("title"), "alpha") << start;  // It names no quantity.
    EXPECT_NEAR(after(edited, "swing", "").at("flip"), after(pendulum, "swing", "").at("flip"),
                1e-3)
        << start;
  }
}

TEST_F(Studio, AFaultInAFormulaHasItsPlaceInTheText) {
  const auto fault = [&](const std::string& lines) {
    const Json refusal =
        json_of(explorer_.answer(
                    {"/api/view", {{"set.system", "[system]\ncoordinates = ['x']\n" + lines}}}),
                400);
    EXPECT_EQ(refusal.at("setting"), "system");
    return std::array<int, 3>{refusal.at("line"), refusal.at("column"), refusal.at("length")};
  };
  EXPECT_EQ(fault("lagrangian = 'x_dot^2 - kk*x'"), (std::array{3, 25, 2}));
  EXPECT_EQ(fault("lagrangian = '''\nx_dot^2\n  - x)'''"), (std::array{5, 6, 1}));
  EXPECT_EQ(fault("# x^2\nlagrangian = 'x^2'"), (std::array{4, 15, 3}));
  EXPECT_EQ(fault("lagrangain = 'x'"), (std::array{3, 1, 16}));
}

TEST_F(Studio, NoRequestReadsAFileOrPassesALimit) {
  const Scratch scratch;
  const std::string file = (scratch / "a.toml").string();
  std::ofstream(file) << json("setup", "").at("system").at("text").get<std::string>();
  std::string large = "[system]\nlagrangian = 'q_dot^2'\ncoordinates = ['q'";
  for (int i = 0; i < 16; ++i) large += fmt::format(", 'q{}'", i);
  for (const auto& [route, name, value, words] : std::vector<std::array<std::string, 4>>{
           {"view", "system", file, "reads no file"},
           {"setup", "system", file, "reads no file"},
           {"view", "place", file, "must be a place"},
           {"view", "place", "chaosmap render --recipe " + file, "reads none"},
           {"view", "place", "--system " + file, "reads no file"},
           {"view", "place", "--palette " + file, "palette"},
           {"view", "set.palette", file, "palette"},
           {"view", "system", large + "]", "17 coordinates"},
           {"view", "system", large + std::string(9000, ' '), "limit is 8192"},
           {"view", "screen", "8192x8192", "in all"},
           {"view", "pick", "2,0", "from 0 to 1"},
           {"view", "start", "1e9,0", "theta from"},
           {"image", "shrink", "0.25", "must be one of"},
           {"seek", "zoom", "0", "must be from"},
           {"section", "start", "0,0", "do not cross"},
           {"save", "size", "200000x1", "131072"},
           {"progress", "cancel", "1", "lacks job"}}) {
    const Json refusal = json_of(explorer_.answer({"/api/" + route, {{name, value}}}), 400);
    EXPECT_THAT(refusal.at("message").get<std::string>(), HasSubstr(words));
  }
}

TEST_F(Studio, AFlatViewSaysWhyAndItsCureWorks) {
  for (const auto& [words, why] : std::vector<std::array<std::string, 2>>{
           {"span=1 t-max=auto", "too little energy"},
           {"energy=-20", "too little energy"},
           {"energy=-40 map=lyapunov t-max=3", "so little energy"},
           {"center=2.2583,-1.0064 span=1e-4 t-max=2", "has flipped by 2 s"},
           {"center=2.2,-1.05 span=0.3 color-range=100:200 map=lyapunov t-max=3", "colour range"},
           {"center=2.5,1 span=1e-3 t-max=auto color-range=fit", "smooth"},
           {"center=2.5,1 span=1e-3 map=outcome", "the same way"},
           {"center=2.17,-1.1 span=1e-6 precision=f32 map=lyapunov t-max=20 color-range=fit",
            "rounding"}}) {
    const Json view = json("view", words + " size=32");
    ASSERT_THAT(view.at("flat").dump(), HasSubstr(why)) << words;
    const Json& cure = view.at("flat").at("cure");
    const Json cured = cure.at("seek") ? after(after(view, "seek", ""), "view", "")
                                       : moved(view, cure.at("fields"));
    EXPECT_THAT(cured.at("flat").dump(), Not(HasSubstr(why))) << words;
    EXPECT_GT(colors_in(cured), 1) << words;
  }
  EXPECT_EQ(json("view", "size=32").at("flat"), nullptr);
}

TEST_F(Studio, ADiveFromTheBlackMiddleHasDetailAtEveryStep) {
  Json view = json("view", "span=1 screen=32x32 follow=1");
  for (const char* span : {"0.1", "0.01", "0.001"}) {
    view = after(after(view, "seek", "zoom=10"), "view", "");
    EXPECT_EQ(view.at("values").at("span"), span);
    EXPECT_EQ(view.at("flat"), nullptr);
    EXPECT_GT(colors_in(view), 100);
  }
}

TEST_F(Studio, ABasinMapKeepsItsAttractorsUntilTheyMove) {
  const Json whole = json("view", "system=magnetic map=basin size=16");
  const Json found = after(whole, "seek", "zoom=10");
  EXPECT_EQ(found.at("kind"), "edge");
  EXPECT_GT(colors_in(after(found, "view", "")), 1);

  const Json inside = after(whole, "view", "frame=0.74,0.76,0.49,0.51");
  EXPECT_EQ(inside.at("legend").at("key"), whole.at("legend").at("key"));
  EXPECT_EQ(after(inside, "view", "set.system.set.w=0.7").at("values").at("attractors"), "auto");
}

TEST_F(Studio, ARegularOrbitsSectionIsACurveThroughItsStart) {
  const Json surface = json("view", "size=64 map=lyapunov t-max=1 energy=-28");
  EXPECT_EQ(surface.at("hasSection"), false);
  const Json plane = after(moved(surface, surface.at("toSection")), "view", "pick=0.53,0.5");
  ASSERT_EQ(plane.at("hasSection"), true);
  const auto start = plane.at("start").at("at").get<std::array<double, 2>>();
  const Json section = after(plane, "section", "");
  double nearest = 1;
  for (const auto& [x, y] : section.at("points").get<std::vector<std::array<double, 2>>>())
    nearest = std::min(nearest, std::hypot(x - start[0], y - start[1]));
  // A thousand points lie along a curve that is under one view long.
  EXPECT_LT(nearest, 1e-3);
}

TEST_F(Studio, ASaveIsTheFileThatRenderWritesAndSaysHowFarItIs) {
  for (const std::string words : {"size=300x20 samples=2 t-max=1 relief=1 bits=16 dpi=200",
                                  "size=30 t-max=auto color-range=fit annotate=true",
                                  "size=30 t-max=2 map=outcome shade=true"}) {
    EXPECT_TRUE(ask("/api/save", words + " job=a").body == rendered(words)) << words;
    EXPECT_EQ(json("progress", "job=a"), Json({{"state", "done"}, {"share", 1}, {"message", ""}}));
  }
  // This one has no room in the cache.
  Explorer small(recipe_of("size=8"), processor_, 1000);
  const std::string words = "size=300x270 t-max=0.5";
  EXPECT_TRUE(finished(small.answer({"/api/save", query_of(words)})).body == rendered(words));

  EXPECT_EQ(json("progress", "job=b").at("state"), "unknown");
  const Reply first = explorer_.answer({"/api/save", query_of("size=8 job=b")});
  const Reply second = explorer_.answer({"/api/save", query_of("size=8 job=c")});
  EXPECT_THAT(ask("/api/save", "size=8 job=d").body, HasSubstr("already"));
  EXPECT_EQ(json("progress", "job=d").at("state"), "failed");
  json("progress", "job=b cancel=1");
  EXPECT_THROW(finished(first), Interrupted);
  EXPECT_EQ(json("save", "size=8 check=1"), Json::object());
}

TEST_F(Studio, ControlsApplyOnlyWhereTheyHaveAnEffect) {
  const auto applies = [&](const std::string& words) {
    return json("view", words + " size=8 t-max=1").at("applies").get<std::vector<std::string>>();
  };
  EXPECT_THAT(applies("map=flip"), testing::IsSupersetOf({"relief", "energy", "color-scale"}));
  EXPECT_THAT(applies("map=flip"), Not(Contains(testing::AnyOf("shade", "show", "theta", "of"))));
  EXPECT_THAT(applies("map=outcome"), Not(Contains("relief")));
  EXPECT_THAT(applies("map=state"), testing::AllOf(Contains("show"), Not(Contains("color-range"))));
  EXPECT_EQ(address_after("size=8 t-max=1 energy=0 set.energy="), "map=flip t-max=1 size=8");
}

}  // namespace
}  // namespace chaosmap::test
