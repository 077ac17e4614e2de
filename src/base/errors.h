// The library throws. Each front end turns that into its own kind of refusal; anything that is not
// declared here is a failure of the machine or of ours.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace chaosmap {

/// The user asked for something that cannot be done. The message is one line.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bad input that one setting is to blame for. Reads as: `dt "-1": must be positive; try 0.01`.
class InvalidSetting : public BadInput {
 public:
  InvalidSetting(std::string_view setting, std::string_view value, std::string_view advice);

  const std::string& setting() const { return setting_; }

 private:
  std::string setting_;
};

/// The user cancelled the work.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
  explicit Interrupted(std::string what_is_left) : Interrupted() {
    resume_note_ = std::move(what_is_left);
  }

  /// What became of the work so far.
  const std::string& resume_note() const { return resume_note_; }

 private:
  std::string resume_note_ = "no file was changed";
};

/// A user's text made fit for one line of a terminal: in quotes, with control characters and broken
/// UTF-8 escaped, and the middle of a long one left out.
std::string quote(std::string_view text);

}  // namespace chaosmap
