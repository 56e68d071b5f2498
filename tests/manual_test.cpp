#include "support.h"

namespace hogback::test {
namespace {

using Manual = InFolder;

TEST_F(Manual, BashCompletesCommandsOptionsValuesAndFiles) {
  write("rainy.toml", "seed = 1");
  write("try.sh", R"(source <(hogback _manual bash)
COMP_WORDS=(hogback "$@") COMP_CWORD=$#
_hogback
echo "${COMPREPLY[*]}")");
  for (const auto& [typed, offered] :
       {std::pair("con", "convert"), std::pair("run rai", "rain rainy.toml"),
        std::pair("run rain --see", "--seed --seeds"), std::pair("run rain --export un", "unreal unity"),
        std::pair("run rain -i rai", "rainy.toml"), std::pair("run rain --seed ''", ""),
        std::pair("passes ther", "thermal"), std::pair("render a --camera p", "path")}) {
    EXPECT_EQ(shell(std::string("bash try.sh ") + typed).out, std::string(offered) + "\n") << typed;
  }
}

TEST_F(Manual, TheManPageHasEveryOptionOfTheHelp) {
  const Reply missing = shell(R"(hogback _manual man | sed 's/\\-/-/g' >page
for command in run convert render info studio recipes passes; do hogback $command --help; done |
  grep -oE -- '--[a-z-]+' | grep -vx -- --help | sort -u | tee options | while read -r option; do
  grep -q -- "$option" page || echo "$option"
done)");
  EXPECT_EQ(missing.out, "");
  EXPECT_THAT(read("options"), HasSubstr("--plots"));
  EXPECT_THAT(read("page") + shell("hogback --help").out, testing::Not(HasSubstr("_manual")));
}

}  // namespace
}  // namespace hogback::test
