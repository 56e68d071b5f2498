#pragma once

// The one folder that the server may read and write. What the page brings in is kept in a hidden store
// inside it, which exists only while it holds something.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "recipe/recipe.h"

namespace hogback::session {

class Workspace {
 public:
  /// Names are taken from `home`, and must lead to somewhere in `root`, which holds it.
  Workspace(const Path& root, const Path& home);

  [[nodiscard]] const Path& home() const { return home_; }

  /// Throws a Refusal where the name, or a link on its way, leads out of the workspace.
  [[nodiscard]] Path find(const Path& name) const;

  /// Parses a recipe. Throws a Refusal if it names a file outside the workspace.
  [[nodiscard]] Recipe parse(const std::string& text, const std::string& name) const;

  /// The message with the workspace's folders taken out of its paths.
  [[nodiscard]] std::string with_short_names(std::string message) const;

  /// The TOML files in the home folder.
  [[nodiscard]] std::vector<std::string> recipes() const;

  /// The plain names of the files that lie beside this one and belong with it.
  [[nodiscard]] std::vector<std::string> sidecars(const std::string& name) const;

  /// Replaces a file only if it still holds `known`, or if `replace` is set.
  void save(const std::string& name, const std::string& text, const std::optional<std::string>& known,
            bool replace) const;

  /// Has `write` make a file of the store, whole or not at all, and returns its name for recipes.
  /// Files of one `batch` lie side by side, as a heightmap and its sidecars must.
  std::string store(const std::string& batch, const std::string& name,
                    const std::function<void(const Path&)>& write) const;

  /// Copies a stored file and its sidecars into the home folder, replacing nothing, and returns the copy's
  /// name. Any other name is returned as it is.
  [[nodiscard]] std::string keep(const std::string& name) const;

  /// Calls `use` with an empty folder, which is removed afterwards.
  void with_scratch(const std::function<void(const Path&)>& use) const;

  /// Removes what has not been used for a month, and the store itself if that leaves it empty.
  void tidy() const;

 private:
  [[nodiscard]] Path make_store() const;

  Path root_;
  Path home_;
};

}  // namespace hogback::session
