#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hogback {

/// The user's file, recipe or argument is at fault. The message names the cause and the cure.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller cancelled the work.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("interrupted") {}
};

/// The end of a message about an unknown name: "did you mean 'x'?", or else the list of choices.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

/// Runs `work`, and puts `place` (a file, a line, a pass) in front of any InputError that it throws.
template <class Work>
decltype(auto) blaming(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace hogback
