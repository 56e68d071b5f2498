#include "harness.h"

#include <sys/resource.h>

#include <cstdlib>

#include "recipe/parse.h"
#include "recipe/resolved.h"
#include "run/preview.h"
#include "targets.h"

namespace hogback::fuzz {

void Target::feed(std::string_view bytes) const {
  // The sanitizers cannot live under the limits that the system enforces.
  rlimit usual{};
  getrlimit(RLIMIT_RSS, &usual);
  const rlimit small{400'000'000, usual.rlim_max};
  setrlimit(RLIMIT_RSS, &small);
  const auto restore = [](const rlimit* limit) { setrlimit(RLIMIT_RSS, limit); };
  const std::unique_ptr<const rlimit, decltype(restore)> restoring(&usual, restore);
  with_threads(1, [&] { parse(bytes); });
}

void expect(bool holds, std::string_view property) {
  if (!holds) throw std::logic_error("it does not hold that " + std::string(property));
}

bool accepted(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const InputError& error) {
    expect(*error.what() != '\0', "a refusal has a message");
    return false;
  }
}

void expect_accepted(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    expect(false, std::string("Hogback reads what it writes: ") + error.what());
  }
}

std::string take_line(std::string_view& bytes) {
  std::string line(bytes.substr(0, bytes.find('\n')));
  bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
  return line;
}

void expect_sound(const Terrain& terrain) {
  expect(accepted([&] { check_grid(terrain.grid()); }), "the grid is possible");
  for (const float height : terrain.height())
    expect(is_void(height) || std::abs(height) <= kMaxHeight, "heights are within the limit");
  if (const auto& place = terrain.grid().georeference) {
    for (const double term : place->transform) expect(std::isfinite(term), "the georeference is finite");
  }
}

void plan_and_resolve(const Recipe& recipe) {
  if (!accepted([&] { check_layers(recipe); })) return;
  accepted([&] {
    const Grids grids = plan_grids(recipe.start, plain_grid(recipe.start));
    check_size(recipe, grids);
    preview_of(recipe, {grids, 0}, kPreviewSide);
  });
  std::string text;
  if (!accepted([&] { text = resolved_text(recipe, "."); })) return;
  expect_accepted([&] {
    const Recipe again = parse_recipe(text, "resolved", ".");
    expect(again.seed == recipe.seed && again.description == recipe.description &&
               again.steps.size() == recipe.steps.size() && resolved_text(again, ".") == text,
           "this resolved recipe reads back the same:\n" + text);
  });
}

Scratch::Scratch() {
  std::string pattern = (std::filesystem::temp_directory_path() / "hogback-fuzz-XXXXXX").string();
  expect(mkdtemp(pattern.data()) != nullptr, "a temporary folder can be made");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Path Scratch::write(const Path& name, std::string_view bytes) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  write_text(folder_ / name, bytes);
  return folder_ / name;
}

}  // namespace hogback::fuzz
