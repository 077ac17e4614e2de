#include "graphics/painter.h"

#include <gtest/gtest.h>
#include <omp.h>

#include <random>
#include <stdexcept>

namespace chaosmap {
namespace {

const ColorMap& colors() {
  static const ColorMap ember(find_palette("ember"), {0.3, 30, true});
  return ember;
}

/// Random samples of every status.
struct Field {
  Field(Size pixels, int samples_a_side) : size(pixels), samples(samples_a_side) {
    std::mt19937 random(7);
    for (int i = 0; i < size.width * size.height * samples * samples; ++i) {
      values.push_back(std::uniform_real_distribution(0.0, 31.0)(random));
      status.push_back(random() % 2 == 0 ? Status::value : static_cast<Status>(random() % 5));
    }
  }

  /// Puts a third of the samples in doubt.
  void doubt() {
    std::mt19937 random(8);
    confirmed.resize(values.size());
    for (std::uint8_t& sample : confirmed) sample = random() % 3;
  }

  Image paint(std::size_t rows_a_call) const {
    Painter painter(colors(), {{size.width * samples, size.height * samples}, size});
    const std::size_t step = rows_a_call * size.width * samples;
    for (std::size_t i = 0; i < values.size(); i += step) {
      const std::size_t count = std::min(step, values.size() - i);
      painter.add_rows(
          std::span(values).subspan(i, count), std::span(status).subspan(i, count),
          confirmed.empty() ? std::span(confirmed) : std::span(confirmed).subspan(i, count));
    }
    return std::move(painter).finish();
  }

  std::uint8_t average(int x, int y, std::uint8_t Rgb::* channel) const {
    double light = 0;
    for (int i = 0; i < samples * samples; ++i) {
      const int at = (y * samples + i / samples) * size.width * samples + x * samples + i % samples;
      Rgb color = colors()(values[at], status[at]);
      if (!confirmed.empty() && confirmed[at] == 0) color = colors().palette().dimmed(color);
      light += to_light(color.*channel);
    }
    return to_channel(light / (samples * samples));
  }

  Size size;
  int samples;
  std::vector<double> values;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;
};

TEST(Painter, APixelIsTheAverageOfItsSamplesInLinearLight) {
  for (const int samples : {1, 2, 3}) {
    const Field field({31, 17}, samples);
    const Image image = field.paint(1000);
    for (int i = 0; i < 31 * 17; ++i) {
      for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
        // Fixed point may tip the rounding of an average.
        ASSERT_NEAR(image.pixels()[i].*channel, field.average(i % 31, i / 31, channel),
                    samples == 1 ? 0 : 1);
      }
    }
  }
}

TEST(Painter, UnconfirmedSamplesAreDimmedBeforeTheyAreAveraged) {
  for (const int samples : {1, 3}) {
    Field field({31, 17}, samples);
    field.doubt();
    const Image image = field.paint(7);
    for (int i = 0; i < 31 * 17; ++i) {
      ASSERT_NEAR(image.pixels()[i].g, field.average(i % 31, i / 31, &Rgb::g), 1);
    }
  }
}

TEST(Painter, HalfBlackAndHalfWhiteIsHalfTheLight) {
  Painter painter(ColorMap(find_palette("gray"), {}), {{2, 2}, {1, 1}});
  painter.add_rows(std::vector(4, 0.0),
                   std::vector{Status::never, Status::not_yet, Status::not_yet, Status::never});
  EXPECT_NEAR(std::move(painter).finish().pixels()[0].g, 187.5, 0.5);  // Not 127.5.
}

TEST(Painter, EqualSamplesKeepTheirColourUpToTheMostSamples) {
  for (const int samples : {3, 256}) {
    for (const Status status : {Status::value, Status::not_yet, Status::never, Status::failed}) {
      Field field({1, 1}, samples);
      std::ranges::fill(field.values, 2.5);
      std::ranges::fill(field.status, status);
      EXPECT_EQ(field.paint(5).pixels()[0], colors()(2.5, status));
    }
  }
}

TEST(Painter, NeitherBandsNorThreadsChangeThePicture) {
  for (const Size size : {Size{1, 1}, {2, 9}, {67, 5}}) {
    const Field field(size, 3);
    omp_set_num_threads(1);
    const Image whole = field.paint(1000);
    omp_set_num_threads(3);
    for (const int rows : {1, 2, 3, 7}) EXPECT_EQ(field.paint(rows), whole) << rows;
  }
}

TEST(Painter, RefusesRowsThatDoNotFit) {
  Painter painter(colors(), {{2, 1}, {2, 1}});
  const auto add = [&](int values, int statuses) {
    painter.add_rows(std::vector(values, 1.0), std::vector(statuses, Status::value));
  };
  EXPECT_THROW(add(3, 3), std::logic_error);
  EXPECT_THROW(add(4, 4), std::logic_error);
  EXPECT_THROW(add(2, 1), std::logic_error);
  EXPECT_THROW(painter.add_rows(std::vector(2, 1.0), std::vector(2, Status::value),
                                std::vector<std::uint8_t>(1)),
               std::logic_error);
  EXPECT_THROW(std::move(painter).finish(), std::logic_error);
}

}  // namespace
}  // namespace chaosmap
