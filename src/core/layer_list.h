#pragma once

#include <array>
#include <string_view>

namespace hogback {

/// Names of layers, for a constant declaration. It is made of names and other lists: `{kHeight, kMaterials}`.
class LayerList {
 public:
  template <class... Parts>
  constexpr LayerList(const Parts&... parts) {
    (add(parts), ...);
  }

  [[nodiscard]] constexpr auto begin() const { return names_.begin(); }
  [[nodiscard]] constexpr auto end() const { return names_.begin() + count_; }

 private:
  constexpr void add(std::string_view name) { names_.at(count_++) = name; }

  template <class Names>
  constexpr void add(const Names& names) {
    for (const std::string_view name : names) add(name);
  }

  std::array<std::string_view, 24> names_{};
  std::size_t count_ = 0;
};

}  // namespace hogback
