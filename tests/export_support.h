#pragma once

// Exports are read back here with GDAL, OpenEXR or plain bytes, and their numbers are taken from import.txt,
// as a user would take them.

#include "export/exports.h"
#include "support.h"

namespace hogback::test {

/// Smooth land from -180 m up, with its one peak in the north-west corner. Places are metres from there.
double marked_height(double east, double south);
Terrain marked_land(Size size, double cell_x, double cell_y);

class ExportFolder : public InFolder {
 protected:
  /// Into the folder "o".
  void send(const Terrain& land, const ExportOptions& options);

  /// The numbers on the line of the last export's import.txt that starts with this label.
  [[nodiscard]] std::vector<double> typed(const std::string& label) const;

  /// One band of a picture in the last export's folder.
  [[nodiscard]] Field band(const std::string& name, int number = 1) const;

  /// 16 bits, little-endian, in the file's own order of rows.
  [[nodiscard]] Field raw(const std::string& name, Size size) const;

  /// The red channel. Fails unless the file has just R, G and B, as 32-bit floats.
  [[nodiscard]] Field exr(const std::string& name) const;

  std::string last;  ///< that folder, with its slash
};

}  // namespace hogback::test
