# shellcheck shell=bash
# The builds that hold their own libraries, each in build/portable/TARGET. Source it.
# The targets are web, windows-x86_64, linux-x86_64, linux-arm64 and macos-arm64.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

portable=$root/build/portable
sources=$portable/sources

install_source_tools() { install_packages cmake ninja-build python3 debian-archive-keyring dpkg-dev xz-utils bzip2; }

# Debian 12's packages, by way of this machine's mirror or of DEBIAN_MIRROR, with lists of their own.
debian_12() {
  local folder=$portable/apt mirror=${DEBIAN_MIRROR-} keys=/usr/share/keyrings/debian-archive-keyring.gpg
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o APT::Sandbox::User=root)
  if [[ ! -f $folder/ready ]]; then
    command -v apt-get >/dev/null || { echo "The libraries' sources come from Debian, which needs apt." >&2; return 1; }
    [[ -n $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | grep -m 1 '/debian/$') ||
      { echo "This machine has no mirror of Debian; name one in DEBIAN_MIRROR." >&2; return 1; }
    mkdir -p "$folder/lists/partial"
    printf '%s\n' {deb,deb-src}" [signed-by=$keys] $mirror bookworm main" >"$folder/sources.list"
    quietly "${apt[@]}" update --error-on=any
    touch "$folder/ready"
  fi
  quietly "${apt[@]}" "$@"
}

# fetch KIND PACKAGE...: unpacks each in $sources/PACKAGE. A KIND of `source` has Debian's patches, `upstream` is
# the makers' own archive, and `files` is what a built package holds, such as headers or fonts.
fetch() (
  kind=$1
  shift
  for package in "$@"; do
    [[ ! -d $sources/$package ]] || continue
    rm -rf "$sources/partial"
    mkdir -p "$sources/partial" && cd "$sources/partial" || exit
    case $kind in
    source) debian_12 source --only-source "$package" ;;
    upstream) debian_12 source --only-source --tar-only "$package" && tar -xf ./*.orig.tar.?z ;;
    files) debian_12 download "$package" && dpkg-deb --extract ./*.deb files ;;
    esac
    mv ./*/ "$sources/$package"
    cd "$sources" && rm -r partial
  done
)

# install_compiler web|zig
install_compiler() {
  [[ -d $portable/$1-tools ]] || echo "Installing the compiler of portable/$1.yml from conda-forge" >&2
  conda_environment "$portable/$1-tools" "$root/portable/$1.yml" ||
    { echo "That needs micromamba or conda, and neither is here." >&2; return 1; }
}

fetch_libraries() {
  [[ -d $sources/fonts-ebgaramond ]] || echo "Fetching the libraries' sources from Debian" >&2
  fetch source cairo cpp-httplib fmtlib harfbuzz highway imath libjpeg-turbo libpng1.6 libzstd meshoptimizer openexr tiff zlib
  fetch upstream embree pixman
  fetch files libcli11-dev libembree-dev libfast-float-dev libpixman-1-0 libtomlplusplus-dev libutfcpp-dev \
    nlohmann-json3-dev proj-data fonts-cabin fonts-dejavu-core fonts-ebgaramond
}

# use_compiler TARGET: installs it, and sets `toolchain` to CMake's options for it.
use_compiler() {
  local folder=$portable/$1 triple system tool
  if [[ $1 == web ]]; then
    install_compiler web
    export PATH=$portable/web-tools/bin:$PATH
    # The Binaryen that comes with it is too old to link at more than -O1.
    local flags="-pthread -msimd128 -fwasm-exceptions"
    toolchain=(--toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
      "-DCMAKE_C_FLAGS=$flags" "-DCMAKE_CXX_FLAGS=$flags" -DCMAKE_EXE_LINKER_FLAGS=-O1)
    return
  fi
  install_compiler zig
  export ZIG_GLOBAL_CACHE_DIR=$portable/zig-cache ZIG_LOCAL_CACHE_DIR=$portable/zig-cache
  # `evex512` only lets the functions that ask for AVX-512 have it.
  case $1 in
  windows-x86_64) system=Windows triple="x86_64-windows-gnu -mcpu=baseline+evex512" ;;
  linux-x86_64) system=Linux triple="x86_64-linux-gnu.2.28 -mcpu=baseline+evex512" ;;
  linux-arm64) system=Linux triple=aarch64-linux-gnu.2.28 ;;
  macos-arm64) system=Darwin triple="aarch64-macos.12.0 -fno-define-target-os-macros" ;; # or libpng takes it for Mac OS 9
  *) echo "There is no target '$1'." >&2 && return 2 ;;
  esac
  mkdir -p "$folder/tools"
  # Zig builds its C++ library again for each level of optimisation, so CMake's own trials get one too.
  for tool in {cc,c++}" -target $triple -O2 -g0 -s" ar ranlib rc; do
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$portable/zig-tools/bin/zig" "$tool" >"$folder/tools/new"
    chmod +x "$folder/tools/new"
    cmp -s "$folder/tools/"{new,"${tool%% *}"} || mv "$folder/tools/"{new,"${tool%% *}"}
  done
  toolchain=("-DCMAKE_SYSTEM_NAME=$system" "-DCMAKE_SYSTEM_PROCESSOR=${triple%%-*}" "-DCMAKE_C_COMPILER=$folder/tools/cc"
    "-DCMAKE_CXX_COMPILER=$folder/tools/c++" "-DCMAKE_AR=$folder/tools/ar" "-DCMAKE_RANLIB=$folder/tools/ranlib"
    "-DCMAKE_RC_COMPILER=$folder/tools/rc" -DCMAKE_INSTALL_NAME_TOOL=/bin/true)
}

# build_libraries TARGET: those whose own CMake files can cross-compile. portable/CMakeLists.txt has the rest.
build_libraries() {
  local prefix=$portable/$1/libraries
  toolchain+=(-G Ninja -DCMAKE_BUILD_TYPE=Release "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_PREFIX_PATH=/
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}"=ONLY")
  [[ -d $prefix ]] || echo "Building the libraries ($1); that takes a few minutes, once." >&2
  library "$root/portable/zlib" "-DSOURCE=$sources/zlib"
  library "$sources/libzstd/build/cmake" -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
  library "$sources/libjpeg-turbo" -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG}=OFF
  library "$sources/libpng1.6" -DPNG_{SHARED,TESTS,EXECUTABLES,HARDWARE_OPTIMIZATIONS}=OFF -DAWK=OFF -DM_LIBRARY=m
  library "$sources/tiff" -D{tiff-{tools,tests,contrib,docs},cxx,libdeflate,jbig,lerc,lzma,webp,old-jpeg,pixarlog}=OFF
  library "$sources/imath"
  library "$sources/openexr" -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w"
}

# library FOLDER OPTION...: for build_libraries, whose `prefix` it fills.
library() {
  local name=${1#"$sources/"}
  name=$(basename "${name%/build/cmake}")
  [[ ! -f $prefix/$name.built ]] || return 0
  quietly cmake -S "$1" -B "$prefix/work" --fresh "${toolchain[@]}" -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -w" \
    "-DCMAKE_INSTALL_PREFIX=$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DBUILD_{SHARED_LIBS,TESTING}=OFF "${@:2}"
  quietly cmake --build "$prefix/work" --target install --parallel "$(nproc)"
  rm -r "$prefix/work"
  touch "$prefix/$name.built"
}

# build_portable TARGET CMAKE-TARGET [OPTION...]
build_portable() (
  install_source_tools
  install_node_packages
  fetch_libraries
  use_compiler "$1"
  build_libraries "$1"
  quietly cmake -S "$root" -B "$portable/$1/hogback" "${toolchain[@]}" "-DHOGBACK_PORTABLE=$sources" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 "${@:3}"
  build "portable/$1/hogback" "$2"
)

# licences TARGET [FILE...]: prints Hogback's, and those of all that a build holds.
licences() (
  shopt -s nullglob
  files=("$root/LICENSE" "$sources"/*/{LICENSE*,COPYING*,README.ijg,debian/copyright,usr/share/doc/*/copyright} "${@:2}")
  while read -r package; do files+=("$package"/LICENSE*); done < <(npm ls --prefix "$root" --omit=dev --all --parseable | grep /node_modules/)
  case $1 in
  web) files+=("$portable"/web-tools/lib/emscripten-*/{LICENSE,system/lib/{libc/musl/COPYRIGHT,libcxx/LICENSE.TXT}}) ;;
  *) files+=("$portable"/zig-tools/lib/zig/{libcxx/LICENSE.TXT,libc/mingw/COPYING}) ;;
  esac
  echo "Hogback holds these libraries and fonts. Their sources are the packages of the same names in Debian 12 or npm."
  echo "Its units of coordinate systems are taken from the EPSG Dataset, which the IOGP owns, by way of PROJ."
  echo "This software is based in part on the work of the Independent JPEG Group."
  for file in "${files[@]}"; do
    [[ -f $file ]] || continue
    name=${file#"$root/"}
    name=${name#build/portable/*/}
    printf '\n======== %s\n\n' "${name#node_modules/}"
    cat "$file"
  done
)

# Builds the static site in build/web.
build_site() {
  build_portable web hogback_web
  rm -rf "$root/build/web"
  node "$root/studio/bundle.js" "$root/build/web" "$portable/web/hogback/bin"
  licences web >"$root/build/web/licences.txt"
}
