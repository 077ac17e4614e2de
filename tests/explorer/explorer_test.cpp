#include "base/errors.h"
#include "exploring.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

TEST_F(Exploring, TilesHoldTheValuesOfARender) {
  for (const char* words :
       {"size=300x270 center=1.1,0.4 span=3 t-max=1", "size=512x300 t-max=1",
        "size=70x67 theta=2 x=l2 x-range=0.5:2 x-scale=log t-max=1 map=lyapunov",
        "size=35x33 samples=2 center=2.5,1 span=1 t-max=1 verify=true",
        "size=9x7 center=2.17,-1.1 span=1e-22 t-max=3"}) {
    const Map tiles = whole(words);
    const Map map = map_of(plan_of(words));
    EXPECT_TRUE(same_bits(tiles.values, map.values)) << words;
    EXPECT_EQ(tiles.status, map.status) << words;
    EXPECT_EQ(tiles.confirmed, map.confirmed) << words;
  }
}

TEST_F(Exploring, APreviewHasTheViewsPrecisionThoughACheaperOneWouldDo) {
  const std::string window = "center=2.5,1 span=5e-3 t-max=1 ";
  ASSERT_EQ(plan_of(window + "size=64").experiment.precision, Precision::f32);
  EXPECT_TRUE(same_bits(whole(window + "size=256", 4).values,
                        map_of(plan_of(window + "size=64 precision=f64")).values));
}

TEST_F(Exploring, NoTileIsComputedTwiceNorItsMirrorImage) {
  whole("size=512 t-max=0.5");
  EXPECT_EQ(tiles_computed(), 2);
  whole("size=512 t-max=0.5 palette=gray annotate=true");
  ask("/api/picture", "size=512 t-max=0.5");
  EXPECT_EQ(tiles_computed(), 2);
  whole("size=512 t-max=0.5 verify=true");
  EXPECT_EQ(tiles_computed(), 4);
}

TEST_F(Exploring, ThePictureIsTheFileThatRenderWrites) {
  for (const char* words :
       {"size=300x20 t-max=2", "size=40 samples=2 t-max=2 annotate=true verify=true"}) {
    EXPECT_TRUE(ask("/api/picture", words).body == rendered(words)) << words;
  }
}

TEST_F(Exploring, AnEmptyAddressShowsTheSettingsItWasStartedWith) {
  EXPECT_EQ(address_after(""), "map=flip model=rods size=64");
  EXPECT_EQ(address_after("map=flip"), "map=flip");
  EXPECT_THROW(Explorer(recipe_of("map=lyapunov palette=classic"), processor_), InvalidSetting);
}

TEST_F(Exploring, EachPresetsAddressMeansWhatThePresetDoes) {
  for (const Preset& preset : pendulum_schema().system().presets) {
    // Fitting the deepest places' colours would take minutes under ThreadSanitizer.
    const std::string words = fmt::format("preset={} color-range=1:30", preset.name);
    const Json view = json("view", words);
    EXPECT_EQ(view.at("key"), recipe_of(words).fingerprint()) << words;
    EXPECT_EQ(json("view", words_of(view)), view) << words;
  }
}

TEST_F(Exploring, TakesUnitsAndWarnsOnlyOfWhatWasTyped) {
  EXPECT_EQ(address_after("set.l1=9.1cm set.g=9.8m/s²"), "map=flip l1=9.1cm g=9.8m/s^2");
  EXPECT_THAT(ask("/api/view", "set.x-range=1cm:2cm").body, HasSubstr("an angle"));
  EXPECT_THAT(json("view", "set.span=360").at("warnings").dump(), HasSubstr("360deg"));
  for (const char* words : {"span=10 frame=-0.5,1.5,-0.5,1.5", "span=40rad set.y=m2",
                            "center=pi,0 span=4 set.x=m2", "y=theta2 alpha=1 beta=0"}) {
    EXPECT_EQ(json("view", address_after(words)).at("warnings"), Json::array()) << words;
  }
}

TEST_F(Exploring, OneChangeBringsWhatItNeeds) {
  EXPECT_EQ(address_after("center=2,1 span=1 set.x=m2"),
            "map=flip theta=2 x=m2 x-range=0.1:5 y-range=0.5:1.5");
  EXPECT_EQ(address_after("x=g x-range=0:20 set.x-scale=log"),
            "map=flip x=g x-range=0.2:20 x-scale=log");
  EXPECT_EQ(address_after("palette=classic color-range=1:2 set.map=tension"), "map=tension");
  for (const Choice& choice : pendulum_schema().find("x").choices) {
    const std::string words = fmt::format("x=m1 x-range=1:2 y=m2 y-range=1:2 set.{}={}",
                                          choice.name == "m2" ? "y" : "x", choice.name);
    EXPECT_EQ(ask("/api/view", words).status, 200) << words;
  }
}

TEST_F(Exploring, EveryMapHasAViewTilesAndAPicture) {
  for (const Choice& map : pendulum_schema().find("map").choices) {
    const std::string words =
        address_after(fmt::format("size=4x3 t-max=1 energy=0 title=<θ> {} set.map={}",
                                  map.name == "basin" ? "damping=2" : "", map.name));
    const std::string tile = ask("/api/tile", words).body;
    ASSERT_EQ(tile.size(), 12 * (sizeof(double) + 1)) << words;
    EXPECT_GT(std::ranges::count(tile.substr(12 * sizeof(double)), char{5}), 0) << words;
    EXPECT_THAT(json("view", words).at("legend").at("key").dump(), HasSubstr("forbidden"));
    EXPECT_TRUE(ask("/api/picture", words).body.starts_with("\x89PNG")) << words;
  }
}

TEST_F(Exploring, FixedBandsHaveNoRangeToFit) {
  EXPECT_THAT(json("view", "palette=classic").at("ignored").dump(), HasSubstr("color-range"));
}

TEST_F(Exploring, ALargeMapIsShownSmallerButKeepsItsSize) {
  const Json view = json("view", "size=30000x15000 samples=2");
  EXPECT_EQ(view.at("width"), 2048);
  EXPECT_EQ(view.at("height"), 1024);
  EXPECT_EQ(view.at("command"), "chaosmap render --map flip --size 30000x15000 --samples 2");
  EXPECT_THAT(view.at("warnings").dump(), HasSubstr("2048 by 1024"));
}

TEST_F(Exploring, OpensPicturesAndRecipesAsTheyWereResolved) {
  const std::string png = rendered("size=8 t-max=1 model=rods");
  EXPECT_EQ(words_of(json("open", "name=a.png", png)),
            "map=flip t-max=1 model=rods x-range=-pi:pi y-range=-pi:pi size=8");

  std::string recipe = json("view", "size=8").at("recipe");
  recipe.replace(recipe.find("dt = 0.01"), 9, "dt = 0.02");
  EXPECT_THAT(words_of(json("open", "name=a.toml", recipe)), HasSubstr("dt=0.02"));
  EXPECT_THAT(ask("/api/open", "name=cut.png", png.substr(0, 50)).body, HasSubstr("truncated"));
}

TEST_F(Exploring, AClickedPendulumFlipsWhenItsPixelSays) {
  for (const std::string words : {"size=9x7 center=2.2,-1.1 span=1 t-max=6",
                                  "size=9x7 center=2.2,-1.1 span=1 t-max=6 refine=true"}) {
    const Json swing = json("swing", words + " pixel=7,2");
    EXPECT_EQ(swing.at("flip"), whole(words).values[2 * 9 + 7]);
    EXPECT_EQ(swing.at("frames").back().front(), 6);
  }
  EXPECT_EQ(json("swing", "size=9 dt=0.4 pixel=0,2").at("failed"), true);
}

TEST_F(Exploring, AStartHasTheDigitsThatTellItFromTheNext) {
  const Json start = json("start", "center=2,-1 span=1e-24 size=10 pixel=9,1");
  EXPECT_EQ(start.at("x"), "2.00000000000000000000000045");
  EXPECT_EQ(start.at("y"), "-0.99999999999999999999999965");
}

TEST_F(Exploring, ARefusalNamesItsCause) {
  for (const auto& [route, words, blamed] : std::vector<std::array<std::string, 3>>{
           {"view", "set.m1=-1", "m1"},
           {"view", "t-max=1e5", "t-max"},
           {"view", "dt=1e-6", "dt"},
           {"view", "frame=1,0,0,1", "frame"},
           {"view", "frame=0,1", "frame"},
           {"view", "frame=0,1,nan,1", "frame"},
           {"view", "recipe=/etc/passwd", ""},
           {"view", "map=\xff<b>", "map"},
           {"tile", "tile=4,0", "tile"},
           {"tile", "tile=0.5,0", "tile"},
           {"tile", "shrink=0", "shrink"},
           {"swing", "pixel=1024,0", "pixel"},
           {"swing", "", ""},
           {"picture", "map=tension palette=classic", "palette"}}) {
    const Reply reply = ask("/api/" + route, words);
    ASSERT_EQ(reply.status, 400) << words;
    EXPECT_EQ(Json::parse(reply.body).at("setting"), blamed) << words;
  }
}

TEST_F(Exploring, ServesOnlyTheFilesThatAreBuiltIn) {
  EXPECT_EQ(ask("/", "").body,
            contents(CHAOSMAP_SOURCE_DIR "/src/frontends/explorer/page/index.html"));
  for (const char* path : {"/../README.md", "/page/main.js", "/jsconfig.json", "", "/api/"}) {
    EXPECT_EQ(ask(path, "").status, 404) << path;
  }
}

}  // namespace
}  // namespace chaosmap::test
