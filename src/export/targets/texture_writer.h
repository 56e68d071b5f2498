#pragma once

// The textures that the engines' exports share: normal map, colour, weightmaps, splat maps and masks. All
// have one size, with north at the top.

#include "codecs/levels.h"
#include "codecs/png_writer.h"
#include "export/targets/frame_fit.h"
#include "export/targets/job.h"
#include "export/targets/weights.h"
#include "export/task_queue.h"

namespace hogback {

class TextureWriter {
 public:
  /// It works on all of the frame, or on the window of the job's piece.
  TextureWriter(ExportJob& job, TileLayout layout);

  /// On the frame, with voids bridged and the padding filled.
  [[nodiscard]] const Field& height() const { return heights_.values; }

  /// White on voids and padding; empty where there are none.
  [[nodiscard]] const Grey& holes() const { return heights_.holes; }

  /// The range of the 16-bit heights: the user's, or else the land's own.
  [[nodiscard]] Range range() const { return job_.options.range.value_or(own_range_); }

  /// The heights in that range. It warns of any that lie outside.
  [[nodiscard]] Levels levels() const;

  /// Gives the height that an engine reads from them at a sample of the frame. They must outlive it.
  [[nodiscard]] std::function<double(int x, int y)> decoder(const Levels& levels) const;

  /// The scale of one file of heights, where `ends` are those of its least and greatest values.
  [[nodiscard]] Sidecar sidecar(Range ends) const;

  // These queue textures, and describe them in the job's import.txt and import.json.
  void add(std::function<void()> work) { queue_.push_back(std::move(work)); }
  void add_normals(bool green_up);
  void add_colour(std::optional<std::uint8_t> alpha = {});
  void add_weightmaps();
  std::shared_ptr<const MaterialWeights> add_splat_maps();
  /// Flow, and where the land has them: wear, deposit, lakes, holes and the layers that serve as masks.
  void add_masks();

  /// Says how the land was fitted to the frame, and where its sea stands.
  void describe_frame();

  /// Writes all that is queued.
  void finish() { run_tasks(std::move(queue_), 3, job_.progress); }

  /// Calls `visit(column, row, tile)` for each tile that is to be written.
  template <class T, class Visit>
  void for_tiles(const Raster<T>& raster, const Visit& visit) const {
    const Window tiles = job_.piece != nullptr ? job_.piece->tiles : Window{0, 0, layout_.count()};
    for (int row = tiles.y; row < tiles.end_y(); ++row) {
      for (int column = tiles.x; column < tiles.end_x(); ++column) {
        job_.progress.check();
        const Window tile = layout_.samples_of({column, row, {1, 1}}).counted_from(window_);
        if (tile.size == raster.size()) return visit(column, row, raster);
        visit(column, row,
              map_points<T>(tile.size, [&](int x, int y) { return raster(tile.x + x, tile.y + y); }));
      }
    }
  }

  /// Calls `write(file, tile)` for each.
  template <class T, class Write>
  void write(const std::string& name, const char* extension, const Raster<T>& raster,
             const Write& write) const {
    for_tiles(raster, [&](int column, int row, const Raster<T>& tile) {
      write(job_.file(name + (layout_.tiling ? layout_.tiling->suffix(column, row) : "") + extension), tile);
    });
  }

  template <class T>
  void write_png(const std::string& name, const Raster<T>& picture) const {
    write(name, ".png", picture,
          [](const OutputFile& file, const Raster<T>& tile) { write_picture(file, tile); });
  }

 private:
  /// The layer's summary over all of the map.
  [[nodiscard]] LandSummary summary_of(const Terrain& source, std::string_view layer) const;
  /// A field that covers the land, at any size, on the frame. It is not used where `height` is void.
  [[nodiscard]] Field on_frame(const Field& values, const Field& height) const;
  [[nodiscard]] Field derived_on_frame(std::string_view name) const;
  /// Also describes the materials.
  std::shared_ptr<const MaterialWeights> weights();
  void add_layer_mask(const std::string& layer);
  void add_depth_mask(std::string_view layer, const std::string& name, std::string_view meaning);

  ExportJob& job_;
  TileLayout layout_;
  const Frame& frame_ = layout_.frame;
  Window window_;
  FrameFit fit_;
  LandSummary height_summary_;
  Range own_range_;
  const Terrain& surface_;
  FrameFit::Heights heights_;
  TaskQueue queue_;
};

/// With as many digits as a float has, and never an exponent.
std::string typed_number(double value);

}  // namespace hogback
