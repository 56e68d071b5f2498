// A kill, Ctrl+C, a full disk, a read-only folder and a cap on memory, for each command that writes.

#include <fmt/format.h>
#include <unistd.h>

#include "platform/memory.h"
#include "support.h"

namespace hogback::test {
namespace {

/// Both commands write into o/, and `later` replaces what `earlier` wrote.
struct Rewrite {
  const char* name;
  const char* earlier;
  const char* later;
  const char* reader = nullptr;  ///< of files that belong together
};

constexpr std::array kRewrites{
    Rewrite{"run", "run r.toml -i a.asc -o o --layers slope", "run r.toml -i b.asc -o o", "info o"},
    Rewrite{"batch", "run r.toml -i a.asc -o o --seeds 1", "run r.toml -i b.asc -o o --seeds 1"},
    Rewrite{"picture", "convert a.asc o/land.png", "convert b.asc o/land.png", "info o/land.png"},
    Rewrite{"geotiff", "convert a.asc o/land.tif", "convert b.asc o/land.tif"},
    Rewrite{"exports", "convert a.asc -o o --export godot", "convert b.asc -o o --export godot"},
    Rewrite{"render", "render a.asc -o o/view.png --size 48", "render b.asc -o o/view.png --size 48"}};

class Mishaps : public InFolder, public testing::WithParamInterface<Rewrite> {
 protected:
  using Files = std::map<std::string, std::string>;

  void SetUp() override {
    InFolder::SetUp();
    write("r.toml", "[[pass]]\nkind = \"flow\"\n");
    for (const int step : {3, 7}) {
      std::string grid = "ncols 24 nrows 24 xllcorner 0 yllcorner 0 cellsize 30\n";
      for (int n = 0; n < 24 * 24; ++n) grid += std::to_string(n * n % 29 * step + n) + " ";
      write(step == 3 ? "a.asc" : "b.asc", grid);
    }
    const Reply first = hogback(GetParam().earlier);
    if (first.err.find("Embree") != std::string::npos) GTEST_SKIP() << first.err;
    ASSERT_EQ(first.status, 0) << first.err;
    shell("cp -r o earlier");
    earlier_ = files();
  }

  Reply hogback(const std::string& words, const std::string& before = "") const {  // NOLINT(*-nodiscard)
    return shell(fmt::format("{} hogback {}", before, words));
  }

  [[nodiscard]] Reply later_with(const std::string& mishap) const {
    return hogback(GetParam().later, fmt::format("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='{}' {}",
                                                 HOGBACK_MISHAP, mishap));
  }

  /// A report holds times, so only whether it is whole is kept of it.
  [[nodiscard]] Files files() const {
    Files all;
    for (const std::string& name : listing("o")) {
      const std::string bytes = read("o/" + name);
      const bool whole = bytes.ends_with("}\n") && bytes.find("incomplete") == std::string::npos;
      all[name] = whole && name.ends_with("report.json") ? "whole" : bytes;
    }
    return all;
  }

  [[nodiscard]] Files later_files() const {
    EXPECT_EQ(hogback(GetParam().later).status, 0);
    Files later = files();
    EXPECT_TRUE(later != earlier_);
    restore();
    return later;
  }

  void restore() const { shell("rm -r o && cp -r earlier o"); }

  void expect_as_before(const Reply& reply, int status, const std::string& message) const {
    EXPECT_EQ(reply.status, status);
    EXPECT_THAT(reply.err, HasSubstr(message));
    EXPECT_EQ(listing("o"), listing("earlier"));
    EXPECT_TRUE(files() == earlier_);
  }

  Files earlier_;
};

TEST_P(Mishaps, AKillAtAnyMoveLeavesWholeFilesAndSaysIfTheyAreMixed) {
  const Files later = later_files();
  int move = 1;
  for (; later_with(fmt::format("KILL_AT_MOVE={}", move)).status != 0; ++move) {
    SCOPED_TRACE(move);
    ASSERT_LT(move, 40);
    Files left = files();
    std::erase_if(left, [](const auto& file) { return file.first.find(".hogback-") != std::string::npos; });
    bool marked = false;
    for (const auto& file : left) {
      const auto is_in = [&](const Files& run) { return std::count(run.begin(), run.end(), file) > 0; };
      const bool marks = file.second.find("\"incomplete\"") != std::string::npos;
      EXPECT_TRUE(marks || is_in(earlier_) || is_in(later)) << file.first;
      marked = marked || marks;
    }
    if (GetParam().reader != nullptr) {
      EXPECT_TRUE(marked || left == earlier_);
      EXPECT_EQ(hogback(GetParam().reader).err.find("was killed") != std::string::npos, marked);
    }
    EXPECT_EQ(hogback(GetParam().later).status, 0);
    EXPECT_TRUE(files() == later);
    restore();
  }
  EXPECT_GT(move, 1);
}

TEST_P(Mishaps, AnInterruptEndsWhatWouldNeverEndAndLeavesNothing) {
  if (GetParam().reader != nullptr) {  // but moves that have begun are finished
    const Files later = later_files();
    EXPECT_THAT(later_with("INTERRUPT_AT_MOVE=3").status, testing::AnyOf(0, 130));
    EXPECT_TRUE(files() == later);
    restore();
  }
  for (const char* file : {"b.asc", ".hogback-partial"})
    expect_as_before(later_with(fmt::format("INTERRUPT_AT_FILE={}", file)), 130, "interrupted");
  shell("rm -r o");
  EXPECT_EQ(later_with("INTERRUPT_AT_FILE=.hogback-partial").status, 130);
  EXPECT_FALSE(std::filesystem::exists(path("o")));
}

TEST_P(Mishaps, AFullDiskOrAReadOnlyFolderChangesNothing) {
  expect_as_before(hogback(GetParam().later, "ulimit -f 1;"), 1, "cannot write");
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-all" : "";
  if (shell(fmt::format("chmod a-w o; {0} true && ! {0} mkdir o/x", as_user)).status != 0) {
    shell("chmod u+w o");
    GTEST_SKIP() << "this user can write anywhere";
  }
  expect_as_before(hogback(GetParam().later, as_user), 1, "Permission denied");
  shell("chmod u+w o; find o -mindepth 1 -type d -exec chmod a-w {} +");
  if (shell("ls -d o/*/").status == 0)
    expect_as_before(hogback(GetParam().later, as_user), 1, "Permission denied");
  shell("chmod -R u+w o");
}

INSTANTIATE_TEST_SUITE_P(Slow, Mishaps, testing::ValuesIn(kRewrites),
                         [](const auto& each) { return std::string(each.param.name); });

using Limits = InFolder;

TEST_F(Limits, TheTightestControlGroupCountsInEitherVersion) {
  EXPECT_EQ(platform::container_limit(path("")), INFINITY);
  write("proc/self/cgroup", "5:cpu:/other\n4:memory:/jobs/7\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/memory/jobs/memory.limit_in_bytes", "5000\n");
  write("sys/fs/cgroup/memory/jobs/7/memory.limit_in_bytes", "6000\n");
  EXPECT_EQ(platform::container_limit(path("")), 5000);
  write("proc/self/cgroup", "0::/user/app\n");
  write("sys/fs/cgroup/user/memory.max", "max\n");
  write("sys/fs/cgroup/user/app/memory.max", "4000\n");
  EXPECT_EQ(platform::container_limit(path("")), 4000);
  write("proc/self/cgroup", "0::/\n");
  write("sys/fs/cgroup/memory.max", "3000\n");
  EXPECT_EQ(platform::container_limit(path("")), 3000);
}

TEST_F(Limits, EachIsNamedUnderACapOnMemory) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer needs more address space than the cap";
#endif
  write("a.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 1 1 2 3 4");
  std::string passes;
  for (int n = 0; n < 257; ++n) passes += fmt::format("[[pass]]\nkind = 'fill'\nid = 'a{}'\n", n);
  write("passes.toml", passes);
  shell("truncate -s 1800000000 big.r16 && truncate -s 3000000000 big.toml big.asc");
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"run erode --size 32770", "32769"},
           {"run erode --size 20000", " memory"},
           {"run refine -i a.asc --size 8000", " memory"},
           {"run rain --size 5000 --export gltf", " memory"},
           {"run rain --threads 1000", "fewer threads"},
           {"run passes.toml", "the limit is 256"},
           {"run big.toml", "the limit is 1000000"},
           {"info big.r16", " memory"},
           {"info big.asc", " memory"},
           {"convert a.asc out/b.tif --size 30000", " memory"},
           {"render a.asc -o out/b.png --size 30000x30000", " memory"}}) {
    const Reply reply = shell("ulimit -v 1500000; hogback " + words);
    EXPECT_EQ(reply.status, 2) << words;
    EXPECT_THAT(reply.err, HasSubstr(message)) << words;
  }
  for (const char* limit : {"d", "m"})
    EXPECT_EQ(shell(fmt::format("ulimit -{} 1500000; hogback run erode --size 20000", limit)).status, 2);
  EXPECT_FALSE(std::filesystem::exists(path("out")));
}

TEST_F(Limits, AJobThatIsAcceptedFits) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer needs more address space than the cap";
#endif
  write("r.toml", "[[pass]]\nkind = 'noise'\n[[pass]]\nkind = 'flow'\n");
  const auto run_under = [&](int megabytes) {
    return shell(fmt::format("ulimit -v {}; hogback run r.toml --size 2000 --threads 4", megabytes * 1024));
  };
  int cap = 400;
  ASSERT_EQ(run_under(cap).status, 2);
  Reply reply{2, "", ""};
  while (reply.status == 2 && cap < 2000) reply = run_under(cap += 20);
  EXPECT_EQ(reply.status, 0) << cap << " MB: " << reply.err;
}

TEST_F(Limits, DeepNestingIsRefusedAndDoesNotExhaustTheStack) {
  std::string key;
  for (int n = 0; n < 400'000; ++n) key += "a.";
  write("a.toml", key + "a = 1");
  EXPECT_THAT(shell("hogback run a.toml").err, HasSubstr("a.toml:1: the line has over"));
  const std::string nest = std::string(200'000, '[') + std::string(200'000, ']');
  write("a.r16", "12345678");
  write("a.r16.json", R"({"hogback_sidecar": )" + nest + R"(, "width": 2})");
  EXPECT_THAT(shell("hogback info a.r16").err, HasSubstr("must be a number"));
}

}  // namespace
}  // namespace hogback::test
