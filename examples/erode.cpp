#include <hogback/hogback.h>

#include <algorithm>
#include <cmath>
#include <iostream>

int main() {
  const int side = 256;
  hogback::Heightmap land{side, side, 30, 30};  // cells of 30 m
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) land.heights.push_back(1500 - 8 * std::hypot(x - 128.0F, y - 128.0F));
  }
  hogback::Options options;
  options.seed = 7;
  try {
    const hogback::Heightmap eroded = hogback::run("erode", land, options);
    const std::vector<float>& wear = eroded.layers.at("wear");
    std::cout << "The deepest valley is cut " << *std::max_element(wear.begin(), wear.end()) << " m\n";
  } catch (const hogback::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
