// A user's program, which uses every name in the header, and the order of the structs' members.

#include <hogback/hogback.h>

#include <cmath>
#include <iostream>

namespace {

template <class Thrown, class Work>
bool throws(const Work& work) {
  try {
    work();
  } catch (const Thrown&) {
    return true;
  }
  return false;
}

}  // namespace

int main() {
  int failures = 0;
  const auto expect = [&](bool holds, const char* what) {
    if (!holds) std::cerr << "failed: " << what << '\n';
    failures += holds ? 0 : 1;
  };

  hogback::Heightmap hill{48, 40, 30, 25, {}, {{"protect", {}}}, 10.0F};
  for (int y = 0; y < hill.height; ++y) {
    for (int x = 0; x < hill.width; ++x) {
      hill.heights.push_back(900 - 20 * std::hypot(x - 24.0F, y - 20.0F));
      hill.layers["protect"].push_back(y == 0 ? 1 : 0);
    }
  }
  std::atomic<bool> stop = false;
  std::string last_pass;
  int notes = 0;
  const auto progress = [&](const std::string& pass, double) { last_pass = pass; };
  const auto note = [&](const std::string&) { ++notes; };
  const hogback::Options options{7, 48, {"wash.inertia=0.3"}, 2, &stop, progress, note};

  const hogback::Heightmap eroded = hogback::run("erode", hill, options);
  expect(eroded.width == 48 && eroded.height == 40, "the size is kept");
  expect(eroded.cell_x == 30 && eroded.cell_y == 25 && eroded.sea_level == 10.0F, "the scale is kept");
  expect(eroded.heights != hill.heights && eroded.heights[5] == hill.heights[5], "protect is honoured");
  expect(eroded.layers.count("wear") == 1 && !last_pass.empty(), "there are layers and progress");

  hogback::Options named;
  named.seed = 1;
  named.size = 16;
  named.settings = {};
  named.threads = 1;
  named.stop = nullptr;
  named.progress = progress;
  named.note = note;
  expect(hogback::run(R"(pass = [{kind = "fill"}])", named).width == 16 && notes > 0, "a plain gets a note");
  expect(throws<hogback::Error>([] { hogback::run("no-such-recipe"); }), "bad input is an Error");
  stop = true;
  expect(throws<hogback::Stopped>([&] { hogback::run("erode", options); }), "a run can be stopped");
  expect(!hogback::version().empty(), "there is a version");
  return failures;
}
