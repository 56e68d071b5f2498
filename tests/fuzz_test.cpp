// Replays the fuzzers' seeds, among which are all their findings.

#include "fuzz/targets.h"
#include "support.h"

namespace hogback::test {
namespace {

class FuzzSeeds : public testing::TestWithParam<fuzz::Target> {};

TEST_P(FuzzSeeds, AreReadWellOrRefused) {
  const Path folder = Path(HOGBACK_SOURCE_DIR) / "fuzz" / "seeds" / GetParam().name;
  ASSERT_FALSE(std::filesystem::is_empty(folder));
  for (const auto& seed : std::filesystem::directory_iterator(folder))
    EXPECT_NO_THROW(GetParam().feed(read_text(seed.path(), 10'000))) << seed.path();
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzSeeds, testing::ValuesIn(fuzz::kTargets),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace hogback::test
