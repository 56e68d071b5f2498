# shellcheck shell=bash
# What ./check and the scripts in this folder share. Source it.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# run_stages NAME...: calls stage_NAME for each.
run_stages() {
  local stage began
  for stage in "$@"; do
    [[ $(type -t "stage_$stage") == function ]] || { echo "There is no stage '$stage'." >&2; exit 2; }
    echo "== $stage"
    began=$SECONDS
    "stage_$stage"
    echo "== $stage took $((SECONDS - began)) s"
  done
}

install_check_packages() {
  install_build_packages
  install_packages libgmock-dev libgtest-dev libpng-dev libproj-dev librsvg2-bin python3
}

install_browser() { [[ -n ${CHROMIUM-} ]] || install_packages chromium; }

# Builds the Python package in build/release/python, with the tools of build/environment. Returns 1 only where there
# is no conda.
build_python() {
  conda_environment "$root/build/environment" "$root/environment.yml" || return 1
  configure release -DHOGBACK_PYTHON=ON -DPython_EXECUTABLE="$root/build/environment/bin/python" || exit 1
  build release hogback_package || exit 1
}

# example PAGE TAG: prints that example of the manual.
example() { python3 "$root/tests/docs/examples.py" "$root/$1" --print "$2"; }

# check_installed PREFIX: uses the command and the C++ library there, from an empty folder beside it.
check_installed() (
  local prefix=$1 file
  cd "$(mktemp -d "$prefix.XXXX")" || exit
  for file in man/man1/hogback.1 bash-completion/completions/hogback zsh/vendor-completions/_hogback \
    fish/vendor_completions.d/hogback.fish hogback/recipe.schema.json; do
    grep -q droplets "$prefix/share/$file" || grep -q erode "$prefix/share/$file" || { echo "$file is wrong" >&2; exit 1; }
  done
  "$prefix/bin/hogback" run "$prefix/share/hogback/recipes/erode.toml" --size 127 --export unreal --quiet
  test -s out/erode/unreal/height.png

  coproc studio { exec "$prefix/bin/hogback" studio --no-open; }
  # shellcheck disable=SC2154 # coproc sets it
  trap 'kill $studio_PID' EXIT
  python3 -c 'import sys, urllib.request as web
assert b"<script" in web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read()' \
    "$(grep -m 1 -o 'http://[^ ]*' <&"${studio[0]}")"

  cp -r "$prefix/share/doc/hogback/examples" .
  CMAKE_PREFIX_PATH=$prefix quietly bash -euc "$(example docs/cpp.md build)"
  if ldd build/erode | grep -E 'gdal|embree'; then exit 1; fi
)

# check_released_programs PREFIX: builds and runs each release's C++ programs with the library there. It is
# relabelled as a far later version first, which their find_package must still accept.
check_released_programs() (
  local prefix=$1 project folder version
  version=$("$prefix/bin/hogback" --version | cut -d ' ' -f 2)
  find "$prefix" -name hogback-config-version.cmake -exec sed -i "s/\"$version\"/\"99.1.0\"/g" {} \; \
    -exec grep -q 99.1.0 {} \; -print | grep -q .
  for project in "$root"/tests/released/*/programs/CMakeLists.txt; do
    folder=$(mktemp -d "$prefix.XXXX")
    quietly cmake -S "$(dirname "$project")" -B "$folder" -DCMAKE_PREFIX_PATH="$prefix" \
      -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$folder/bin"
    quietly cmake --build "$folder"
    for program in "$folder"/bin/*; do "$program"; done
  done
)
