#pragma once

// Takes the land's heights and layers to a window of a frame.

#include "export/targets/frame.h"
#include "filter/resample.h"
#include "render/picture.h"

namespace hogback {

/// A height for a void at a sample of the frame, or a void where that is to be bridged from the land beside
/// it.
using VoidFill = std::function<float(int x, int y)>;

class FrameFit {
 public:
  /// The fields that it is given hold the `source` samples of the land. Without that, they cover all of the
  /// land, at any size.
  FrameFit(const Grid& land, const Frame& frame, const Window& window,
           const std::optional<Window>& source = {});

  /// The samples of the land that the window is made from.
  [[nodiscard]] Window needs() const { return Resampling::part(corners_, land_, on_land_).source; }

  struct Heights {
    Field values;  ///< with voids bridged and the padding filled
    Grey holes;    ///< white on voids and padding; empty unless it is wanted
  };
  /// `own` is the range of all of the land's heights.
  [[nodiscard]] Heights heights(const Field& height, Range own, bool has_holes,
                                const VoidFill& fill = {}) const;

  [[nodiscard]] Field layer(const Field& values) const;

 private:
  [[nodiscard]] Resampling resampling(const Field& given) const;
  [[nodiscard]] Field padded(Field land) const;

  Grid corners_;
  Size land_;  // on the frame
  Window window_;
  Window on_land_;  // the part of the window that is not padding, or else the edge that it repeats
  std::optional<Window> source_;
};

}  // namespace hogback
