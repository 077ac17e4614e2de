// Boost.odeint at its best: a state holds many pendulums side by side, so that the compiler turns
// every loop, the sines included, into SIMD.

#include <array>
#include <boost/numeric/odeint/algebra/array_algebra.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4_classic.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>
#include <cmath>
#include <cstddef>

namespace {

namespace odeint = boost::numeric::odeint;

constexpr std::size_t batch = 64;

/// All the thetas, then the theta2s, then their rates.
template <class T>
using State = std::array<T, 4 * batch>;

/// Time is in units of sqrt(l/g).
template <class T>
void equations(const State<T>& y, State<T>& slope, T /*t*/) {
  // In loops of their own: the compiler has no SIMD form of a joint sine and cosine.
  std::array<T, 2 * batch> sines;
  std::array<T, 2 * batch> cosines;
  for (std::size_t i = 0; i < 2 * batch; ++i) sines[i] = std::sin(y[i]);
  for (std::size_t i = 0; i < 2 * batch; ++i) cosines[i] = std::cos(y[i]);
  for (std::size_t i = 0; i < batch; ++i) {
    const T w1 = y[2 * batch + i];
    const T w2 = y[3 * batch + i];
    const T s = sines[batch + i] * cosines[i] - cosines[batch + i] * sines[i];
    const T c = cosines[batch + i] * cosines[i] + sines[batch + i] * sines[i];
    const T f1 = s * w2 * w2 - 2 * sines[i];
    const T f2 = -s * w1 * w1 - sines[batch + i];
    const T a1 = (f1 - c * f2) / (1 + s * s);
    slope[i] = w1;
    slope[batch + i] = w2;
    slope[2 * batch + i] = a1;
    slope[3 * batch + i] = f2 - c * a1;
  }
}

/// `angles` holds `count` thetas and then as many theta2s; `count` is a multiple of the batch.
template <class Stepper>
void solve(double* angles, std::size_t count, double h, int steps) {
  using T = typename Stepper::value_type;
  Stepper stepper;
  for (std::size_t first = 0; first < count; first += batch) {
    const auto angle = [&](std::size_t i) -> double& {
      return angles[i / batch * count + first + i % batch];
    };
    State<T> y{};
    for (std::size_t i = 0; i < 2 * batch; ++i) y[i] = static_cast<T>(angle(i));
    for (int step = 0; step < steps; ++step)
      stepper.do_step(equations<T>, y, T(0), static_cast<T>(h));
    for (std::size_t i = 0; i < 2 * batch; ++i) angle(i) = y[i];
  }
}

template <class T>
using Rk4 = odeint::runge_kutta4_classic<State<T>, T, State<T>, T, odeint::array_algebra>;
template <class T>
using Rkf78 = odeint::runge_kutta_fehlberg78<State<T>, T, State<T>, T, odeint::array_algebra>;

}  // namespace

extern "C" {
void rk4_f32(double* angles, int count, double h, int steps) {
  solve<Rk4<float>>(angles, count, h, steps);
}
void rk4_f64(double* angles, int count, double h, int steps) {
  solve<Rk4<double>>(angles, count, h, steps);
}
void rkf78_f32(double* angles, int count, double h, int steps) {
  solve<Rkf78<float>>(angles, count, h, steps);
}
void rkf78_f64(double* angles, int count, double h, int steps) {
  solve<Rkf78<double>>(angles, count, h, steps);
}
}
