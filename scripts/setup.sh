# shellcheck shell=bash
# Set-up shared by ./run, ./check and bench/run. Source it; it sets `root` to the top of the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages PACKAGE...: installs the Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    [[ -d $root/build ]] || echo "There is no apt here, so install the equivalents of these yourself: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "There is no sudo; install those as root, or set HOGBACK_PACKAGES=conda." >&2; return 1; }
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the packages may still be had.
  "${as_root[@]}" apt-get update -qq >&2 || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# They make the studio's page. Without them the command is built all the same, and `studio` says what it lacks.
install_node_packages() {
  command -v npm >/dev/null || install_packages nodejs npm
  if command -v npm >/dev/null && [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    echo "Installing the npm packages of package.json" >&2
    quietly npm ci --prefix "$root" --include=dev --ignore-scripts --no-audit --no-fund
  fi
}

# conda_environment FOLDER FILE: makes it where it is missing or out of date. Fails where there is no conda.
conda_environment() {
  local create
  cmp -s "$2" "$1/made-from.yml" && return
  if command -v micromamba >/dev/null; then
    create=(micromamba create --yes)
  elif command -v conda >/dev/null; then
    create=(conda env create)
  else
    return 1
  fi
  rm -rf "$1"
  quietly "${create[@]}" --prefix "$1" --file "$2" || exit 1
  cp "$2" "$1/made-from.yml"
}

# Puts the compiler, the tools and the libraries of environment-build.yml first on this shell's paths.
use_conda_libraries() {
  local prefix=$root/build/libraries
  [[ -d $prefix ]] || echo "Installing a compiler and libraries from conda-forge into build/libraries" >&2
  conda_environment "$prefix" "$root/environment-build.yml" || return 1
  export PATH=$prefix/bin:$PATH CXX=${CXX:-$prefix/bin/c++} CMAKE_PREFIX_PATH=$prefix
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
}

# HOGBACK_PACKAGES=conda takes them from conda-forge where there is apt too, which needs no root.
install_build_packages() {
  if [[ ${HOGBACK_PACKAGES-} == conda || -d $root/build/libraries ]] || ! command -v apt-get >/dev/null; then
    use_conda_libraries && { install_node_packages; return; }
    echo "There is no micromamba or conda here, with which this could install what it needs." >&2
    [[ ${HOGBACK_PACKAGES-} != conda ]] || return 1
  fi
  install_packages g++ cmake ninja-build libcli11-dev libfmt-dev libgdal-dev libhwy-dev libtbb-dev \
    libembree-dev libmeshoptimizer-dev libtomlplusplus-dev nlohmann-json3-dev \
    libcairo2-dev libpango1.0-dev libcpp-httplib-dev zlib1g-dev libopenexr-dev pkg-config \
    fonts-dejavu-core fonts-ebgaramond fonts-cabin fonts-noto-core fonts-noto-cjk
  install_node_packages
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { echo "$output" >&2; return 1; }
}

# configure PRESET [OPTION...]: needed once, and again whenever there are options.
configure() {
  local preset=$1
  shift
  if (($#)) || [[ ! -f $root/build/$preset/build.ninja ]]; then
    quietly cmake -S "$root" --preset "$preset" "$@"
  fi
}

# build PRESET TARGET
build() {
  [[ -d $root/build/$1/bin && -n $(ls "$root/build/$1/bin") ]] || echo "Building ($1); the first time takes a few minutes." >&2
  quietly cmake --build "$root/build/$1" --target "$2" --parallel "$(nproc)"
}
