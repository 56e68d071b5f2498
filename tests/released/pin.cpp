// For scripts/pin-release: `hogback_pin RUN_FOLDER [HEIGHTS]` prints the hashes of a run, and writes a sample
// of its heights.

#include <iostream>

#include "digest.h"

int main(int argc, char** argv) try {
  using namespace hogback::released;
  if (argc < 2) throw std::runtime_error("usage: hogback_pin RUN_FOLDER [HEIGHTS]");
  const std::filesystem::path folder = argv[1];
  for (const auto& [layer, hash] : hash_run(folder)) std::cout << layer << ' ' << hash << '\n';
  if (argc > 2) write_band(argv[2], thinned(read_band(folder / "height.tif")));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
