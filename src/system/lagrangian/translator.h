// From formulas to series, for one set of the parameters' values.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "system/lagrangian/algebra.h"
#include "system/lagrangian/definition.h"
#include "system/lagrangian/given.h"
#include "system/start.h"

namespace chaosmap::lagrangian {

/// Its functions throw BadInput that points at the place in the formula.
class Translator {
 public:
  /// A parameter that is the same in all the `corners` becomes a number.
  Translator(const Definition& definition, const Given& given, std::span<const Start> corners,
             Algebra& algebra);

  Series series_of(const Formula& formula);
  /// For each comparison of a condition, what is below zero where it holds.
  std::vector<Series> margins_of(const Formula& formula);

  Series parameter(std::int32_t index);
  Series let(std::int32_t index);

  /// Until this is called, a formula cannot name the momenta or the energy.
  void define_momenta(std::vector<Series> momenta, Series energy);

 private:
  Series meaning_of(const Formula& formula, const Token& token);
  Series function_of(Token::Kind kind, const Series& x);
  Series operation_of(Token::Kind kind, Series a, const Series& b);

  const Definition& definition_;
  const Given& given_;
  std::span<const Start> corners_;
  Algebra& algebra_;
  std::vector<std::optional<Series>> parameters_, let_, let_rates_;
  std::vector<std::int32_t> pending_;  ///< The parameters whose formulas are being read.
  std::vector<Series> momenta_;
  Series energy_;
  std::size_t copied_terms_ = 0;
};

}  // namespace chaosmap::lagrangian
