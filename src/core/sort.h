#pragma once

#include <algorithm>
#include <vector>

#include "core/parallel.h"

namespace hogback {

/// Sorts by `key(item)`, keeping ties in order. A list can be as long as the map, so it listens for a stop.
template <class T, class Key>
void sort_by(std::vector<T>& items, const Key& key) {
  std::size_t compared = 0;
  std::stable_sort(items.begin(), items.end(), [&](const T& a, const T& b) {
    check_stop_at(++compared);
    return key(a) < key(b);
  });
}

}  // namespace hogback
