#include "graphics/resampler.h"

#include <gtest/gtest.h>
#include <omp.h>

#include "image/pictures.h"

namespace chaosmap {
namespace {

using test::picture;

std::vector<Rgb> resampled(Resampler<Rgb> resampler, const Image& image, int rows_a_call) {
  std::vector<Rgb> pixels;
  for (int y = 0; y < image.height(); y += rows_a_call) {
    const std::size_t rows = std::min(rows_a_call, image.height() - y);
    resampler.add_rows({image.row(y).data(), rows * image.width()},
                       [&](std::span<const Rgb> strip) {
                         pixels.insert(pixels.end(), strip.begin(), strip.end());
                       });
  }
  return pixels;
}

/// The mean light of the part of `image` that lies in a rectangle.
std::uint8_t mean(const Image& image, Range across, Range down, std::uint8_t Rgb::* channel) {
  const auto share = [](int i, Range range) {
    return std::max(std::min(i + 1.0, range.hi) - std::max<double>(i, range.lo), 0.0);
  };
  double light = 0;
  double area = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const double weight = share(x, across) * share(y, down);
      if (weight > 0) light += weight * to_light(image.row(y)[x].*channel);
      area += weight;
    }
  }
  return to_channel(light / area);
}

/// A pixel is `pitch` samples wide and high.
void expect_means(const Resampler<Rgb>& resampler, const Image& image, Point pitch) {
  const auto [width, height] = resampler.pixels();
  const std::vector<Rgb> pixels = resampled(resampler, image, 3);
  ASSERT_EQ(pixels.size(), width * height);
  for (int i = 0; i < width * height; ++i) {
    const auto [y, x] = std::div(i, width);
    const Range across = {x * pitch.x, (x + 1) * pitch.x};
    const Range down = {y * pitch.y, (y + 1) * pitch.y};
    for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
      // Fixed point may tip the rounding of an average.
      ASSERT_NEAR(pixels[i].*channel, mean(image, across, down, channel), 1) << x << "," << y;
    }
  }
}

TEST(Resampler, APixelIsTheMeanLightOfTheAreaThatItCovers) {
  const Image image = picture({18, 13}, 256);
  for (const Size size : {Size{1, 1}, {7, 5}, {12, 13}, {18, 6}, {19, 14}, {36, 39}, {5, 41}}) {
    SCOPED_TRACE(testing::Message() << size.width << "x" << size.height);
    expect_means(Resampler<Rgb>::fitting(image.size(), size), image,
                 {18.0 / size.width, 13.0 / size.height});
  }
}

TEST(Resampler, HalvingRoundsUpAndDoesNotStretchAnOddSide) {
  for (const Size size : {Size{1, 1}, {2, 1}, {1, 5}, {8, 6}, {9, 7}}) {
    const Resampler<Rgb> halver = Resampler<Rgb>::halving(size);
    EXPECT_EQ(halver.pixels(), (Size{(size.width + 1) / 2, (size.height + 1) / 2}));
    expect_means(halver, picture(size, 256), {2, 2});
  }
}

TEST(Resampler, AFlatColourSurvivesAnAreaPast32Bits) {
  const Rgb color = rgb(0xff8001);
  EXPECT_EQ(
      resampled(Resampler<Rgb>::fitting({1009, 1013}, {2, 3}), Image({1009, 1013}, color), 100),
      std::vector(6, color));
}

TEST(Resampler, NeitherGroupsNorThreadsChangeAPixel) {
  const Image image = picture({61, 47}, 256);
  for (const Size size : {Size{2, 3}, {25, 100}, {1300, 1100}}) {  // The last takes two strips.
    omp_set_num_threads(1);
    const std::vector<Rgb> whole =
        resampled(Resampler<Rgb>::fitting(image.size(), size), image, 47);
    omp_set_num_threads(3);
    for (const int rows : {1, 10})
      EXPECT_TRUE(resampled(Resampler<Rgb>::fitting(image.size(), size), image, rows) == whole);
  }
}

TEST(Resampler, OneSampleStretchedFarComesInStrips) {
  std::size_t total = 0;
  Resampler<Rgb> resampler = Resampler<Rgb>::fitting({1, 1}, {2000, 2000});
  resampler.add_rows(std::vector<Rgb>(1), [&](std::span<const Rgb> strip) {
    EXPECT_LE(strip.size(), 2000 * strip_height(2000));
    total += strip.size();
  });
  EXPECT_EQ(total, 2000 * 2000);
}

}  // namespace
}  // namespace chaosmap
