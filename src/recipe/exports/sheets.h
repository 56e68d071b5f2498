#pragma once

// The pictures that the engines' exports share, all of one size and with north at the top.

#include "formats/png_writer.h"
#include "recipe/chores.h"
#include "recipe/exports/frame.h"
#include "recipe/exports/job.h"

namespace hogback {

class Sheets {
 public:
  /// What follows a file's name for the block in this column and row, counted from the north-west.
  using TileName = std::function<std::string(int column, int row)>;

  /// With `tile_name`, each block of the frame is a file of its own, and shares its edges with its
  /// neighbours.
  Sheets(ExportJob& job, const Frame& frame, TileName tile_name = {});

  /// On the frame, with voids bridged and the padding filled.
  [[nodiscard]] const Field& height() const { return height_; }

  /// The range of the 16-bit heights: the user's, or else the land's own.
  [[nodiscard]] Range range() const { return job_.options.range.value_or(own_range_); }

  /// The scale of one file of heights, where `ends` are those of its least and greatest values.
  [[nodiscard]] Sidecar sidecar(Range ends) const;

  // These queue pictures, and add what there is to know of them to the job.
  void add(std::function<void()> work) { queue_.push_back(std::move(work)); }
  void add_normals(bool green_up);
  void add_colour(std::optional<std::uint8_t> alpha = {});
  void add_weightmaps();
  void add_splat_maps();
  /// Flow, and where the land has them: wear, deposit, lakes and holes.
  void add_masks();

  /// Says how the land was fitted to the frame, and where its sea stands.
  void describe_frame();

  /// Writes all that is queued.
  void finish() { do_chores(std::move(queue_), 3, job_.progress); }

  /// Calls `write(path, raster)` for the raster, or for each of its tiles.
  template <class T, class Write>
  void write(const std::string& name, const char* extension, const Raster<T>& raster,
             const Write& write) const {
    if (!tile_name_) return write(job_.file(name + extension), raster);
    for (int row = 0; row < frame_.blocks.height; ++row) {
      for (int column = 0; column < frame_.blocks.width; ++column) {
        job_.progress.check();
        const auto at = [&](int x, int y) { return raster(column * frame_.step + x, row * frame_.step + y); };
        write(job_.file(name + tile_name_(column, row) + extension), map_points<T>(file_size(), at));
      }
    }
  }

  template <class T>
  void write_png(const std::string& name, const Raster<T>& picture) const {
    write(name, ".png", picture, [](const Path& path, const Raster<T>& tile) { write_picture(path, tile); });
  }

 private:
  using Weights = std::array<Grey, kMaterials.size()>;

  [[nodiscard]] Size file_size() const {
    return tile_name_ ? Size{frame_.step + 1, frame_.step + 1} : frame_.size;
  }
  [[nodiscard]] Field padded(Field land) const;
  /// A field that covers the land, at any size, on the frame. It is not used where `height` is void.
  [[nodiscard]] Field on_frame(const Field& values, const Field& height) const;
  [[nodiscard]] Field derived_on_frame(std::string_view name) const;
  [[nodiscard]] std::shared_ptr<const Weights> weights() const;
  void add_depth_mask(std::string_view layer, const std::string& name, std::string_view meaning);

  ExportJob& job_;
  Frame frame_;
  TileName tile_name_;
  Range own_range_;
  const Terrain& surface_;
  Field height_;
  Grey holes_;  // empty where there are none
  Chores queue_;
};

/// With as many digits as a float has, and never an exponent.
std::string typed_number(double value);

}  // namespace hogback
