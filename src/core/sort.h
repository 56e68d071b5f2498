#pragma once

#include <algorithm>
#include <vector>

#include "core/parallel.h"

namespace hogback {

/// Sorts by `key(item)`, keeping ties in order. It checks for cancellation as it goes, because a list can
/// have an item for every cell of the map.
template <class T, class Key>
void sort_by(std::vector<T>& items, const Key& key) {
  std::size_t compared = 0;
  std::stable_sort(items.begin(), items.end(), [&](const T& a, const T& b) {
    check_cancelled_at(++compared);
    return key(a) < key(b);
  });
}

}  // namespace hogback
