#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "disk/file.h"
#include "recipe/recipe.h"

namespace hogback::fuzz {

/// Throws a logic_error unless the property holds.
void expect(bool holds, std::string_view property);

/// False if `work` throws an InputError. Any other exception is a finding, and passes through.
bool accepted(const std::function<void()>& work);

/// For `work` on what Hogback itself wrote, where even an InputError is a finding.
void expect_accepted(const std::function<void()>& work);

/// Removes the first line from `bytes`, and returns it.
std::string take_line(std::string_view& bytes);

/// Heights within the limit or void, on a possible grid.
void expect_sound(const Terrain& terrain);

/// Plans the recipe. If it could run, its resolved text must read back as the same recipe.
void plan_and_resolve(const Recipe& recipe);

/// A new folder, which is removed with all that it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  Scratch(Scratch&&) = delete;
  Scratch& operator=(Scratch&&) = delete;

  [[nodiscard]] const Path& folder() const { return folder_; }
  Path write(const Path& name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)

 private:
  Path folder_;
};

}  // namespace hogback::fuzz
