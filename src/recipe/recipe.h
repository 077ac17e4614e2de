#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "recipe/schema.h"
#include "recipe/settings.h"
#include "recipe/values.h"

namespace chaosmap {

/// Every setting that decides a map's values and picture, kept as text so that no digit is lost.
/// Each value is checked as it is set; whether the values agree with each other is the plan's job.
class Recipe {
 public:
  explicit Recipe(SharedSchema schema) : schema_(std::move(schema)) {}

  const SharedSchema& schema() const { return schema_; }
  std::span<const Setting> settings() const { return schema_->settings(); }
  const Setting& setting(std::string_view key) const { return schema_->find(key); }
  /// A recipe for the same system, with nothing given.
  Recipe blank() const { return Recipe(schema_); }

  /// Takes any spelling of a key and its value. Throws BadInput for an unknown key, a bad value, a
  /// setting given twice with different values, or both of two rivals.
  void set(std::string_view key, std::string_view value);

  /// Gives a value to one of a system's own names, as `--set NAME=VALUE` does. It is the same as
  /// `set("set.NAME", value)`, and throws as that does.
  void set_value(std::string_view name, std::string_view value);

  /// Turns the given settings that pass the test into ones that are only implied, as a preset's
  /// are. A later `set` then overrides them, and so does an axis.
  void lay_beneath(bool (*wanted)(const Setting&));

  /// Lays a preset beneath the settings that are given, before or after. They override it.
  void use_preset(const Preset& preset);

  /// Lays `overrides` on top: first its preset's settings, then its own. Each displaces this
  /// recipe's other spelling of the same thing, and an axis displaces a fixed value. What they do
  /// not say about the window is kept, but for the range and scale of an axis that is given another
  /// quantity, unless both are angles. A recipe's own preset lies beneath its own settings.
  /// If `overrides` is for another system, its settings carry over by name, or BadInput is thrown.
  void override_with(const Recipe& overrides);

  /// A copy with this one setting laid on top.
  Recipe with(std::string_view key, std::string_view value) const;

  /// Whether the setting was given, directly or by a preset. Names are the canonical ones.
  bool has(std::string_view name) const;
  bool is_auto(std::string_view name) const;
  bool is_implied(std::string_view name) const;
  /// Whether it follows a formula, given or by default. Then it has a text, but no number.
  bool is_formula(std::string_view name) const;

  /// The setting of the quantity that is on the axis `x` or `y`.
  const Setting& on_axis(std::string_view axis) const;

  /// Whether the setting, given or not, has any effect. An axis has no fixed value, only one of two
  /// rivals counts, a preset acts through its settings, and some settings need a check to be on.
  bool applies(std::string_view name) const;
  /// Whether the recipe's map accepts the setting, but has no use for it.
  bool ignores(std::string_view name) const;
  /// The setting that gives a quantity its values: its own, or the window's if it is an axis.
  std::string source_of(std::string_view name) const;

  /// The setting as given, or else its default.
  std::string text(std::string_view name) const;
  double number(std::string_view name) const;
  std::int64_t integer(std::string_view name) const;
  bool flag(std::string_view name) const;
  Range range(std::string_view name) const;
  Point point(std::string_view name) const;
  Size size(std::string_view name) const;
  MapKind map() const;
  /// For a setting whose choices are listed in the order of an enumeration.
  template <class Enum>
  Enum choice(std::string_view name) const {
    return static_cast<Enum>(choice_index(name));
  }

  /// The same to about 32 digits. The ends of a deep zoom's `range` may be one double.
  Wide wide_number(std::string_view name) const;
  WideRange wide_range(std::string_view name) const;
  WidePoint wide_point(std::string_view name) const;

  /// What an `auto` setting became when this recipe was last used, provided that no setting it
  /// could depend on has changed since.
  std::optional<std::string> resolved(std::string_view name) const;
  void record_resolved(std::string_view name, std::string_view value);
  /// The setting's text, or if that is `auto`, what it became before, or else `automatic`, which is
  /// then recorded.
  std::string resolve(std::string_view name, std::string_view automatic);

  /// A digest of the settings that decide values. Defaults leave no trace in it, so a release may
  /// add settings without changing it.
  std::string fingerprint() const;

  /// Says which settings the values recorded so far were resolved for, when those are read back
  /// from a file that may have been edited.
  void set_resolved_for(std::string_view fingerprint);

  /// Whether it records what any `auto` became for these very settings.
  bool was_resolved() const { return !resolved_.empty() && resolved_for_ == fingerprint(); }

  /// Takes what each `auto` became in `earlier`, if that had the same settings and this has no
  /// such record of its own. So work goes on as it was begun, whatever `auto` would now choose.
  void adopt_resolved(const Recipe& earlier);

  /// Makes `auto` mean what it did in the first release, here and in any recipe made from this.
  void keep_first_rules() { keeps_first_rules_ = true; }
  bool keeps_first_rules() const { return keeps_first_rules_; }

 private:
  struct Entry {
    TextOrRule value;
    bool implied = false;  ///< Not given, but from a preset or a restated window.
  };
  /// The keys point into the schema.
  using Entries = std::map<std::string_view, Entry>;

  /// `applies`, but for an optional setting that was not given, whatever its `auto` became.
  bool is_in_force(const Setting& setting) const;
  int choice_index(std::string_view name) const;
  void refuse_conflict(const Setting& setting, std::string_view value) const;
  Recipe carried_to(const SharedSchema& schema) const;
  void cover_with(const Recipe& upper);
  void settle();
  void erase_with_rivals(const Setting& setting);

  SharedSchema schema_;
  Entries entries_;
  Entries beneath_;  ///< What the implied entries are worked out from.
  std::map<std::string_view, std::string> resolved_;
  std::string resolved_for_;
  bool keeps_first_rules_ = false;
};

}  // namespace chaosmap
