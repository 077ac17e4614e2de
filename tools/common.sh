# shellcheck shell=bash disable=SC2034 # Its variables are for the scripts that read it.
# What the scripts beside this file share. Its messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/chaosmap
test_python=$cache/tests/bin/python

build_packages=(libhwy-dev libcli11-dev libstb-dev libtomlplusplus-dev libisal-dev libfmt-dev
  nlohmann-json3-dev libcpp-httplib-dev libicu-dev pkgconf fonts-dejavu-core libopenmpi-dev
  openmpi-bin libasmjit-dev libcsv-dev libtiff-dev liblcms2-dev)
test_packages=(libgtest-dev libgmock-dev procps python3-dev chromium ffmpeg dpkg-dev fish groff-base
  openssh-client time zsh)
lint_packages=(python3-venv shellcheck libomp-dev libboost-dev eslint node-typescript)
command -v c++ >/dev/null || build_packages+=(g++)
command -v cmake >/dev/null || build_packages+=(cmake)
command -v git >/dev/null || build_packages+=(git)
command -v ninja >/dev/null || build_packages+=(ninja-build)
command -v make >/dev/null || build_packages+=(make)

# install_packages DEBIAN_PACKAGE...: those that are missing. Where apt cannot, the build goes on:
# CMake fetches a library that it does not find, except ICU, libtiff and Little CMS.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing with apt: ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2 || true # One unreachable source need not hold up the others.
  apt+=(install --yes --no-install-recommends)
  "${apt[@]}" "${missing[@]}" </dev/null >/dev/null && return
  for package in "${missing[@]}"; do # One unknown name must not keep out the others.
    "${apt[@]}" "$package" </dev/null >/dev/null || echo "Going on without $package." >&2
  done
}

# pip_install NAME PIP_ARGS...: into the virtual environment $cache/NAME.
pip_install() {
  install_packages python3-venv
  { [[ -x $cache/$1/bin/pip ]] || python3 -m venv "$cache/$1"; } &&
    "$cache/$1/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: \
      "${@:2}" >&2
}

has_recent_cmake() {
  local version
  version=$(cmake --version 2>/dev/null) && [[ $version =~ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 325))
}

# install_build_tools DEBIAN_PACKAGE...: those, and a CMake that is recent enough.
install_build_tools() {
  install_packages "$@"
  has_recent_cmake && return
  PATH=$cache/cmake/cmake-only:$PATH
  has_recent_cmake && return
  echo "There is no CMake 3.25 or newer: installing one into $cache/cmake with pip." >&2
  pip_install cmake cmake
  # Only these go on the path, so that the environment's Python does not hide the user's.
  mkdir -p "$cache/cmake/cmake-only"
  ln -sf "$cache"/cmake/bin/{cmake,cpack,ctest} "$cache/cmake/cmake-only"
  hash -r
}

# install_test_python: makes $test_python, with all that the tests import.
install_test_python() { pip_install tests --requirement "$root/tests/requirements.txt"; }

# install_linters: into $cache/linters. They are pinned, since each version formats and warns
# differently.
install_linters() {
  install_packages "${lint_packages[@]}"
  pip_install linters clang-format==21.1.2 clang-tidy==23.1.7 ruff==0.14.0 mypy==1.18.2 numpy==2.2.6
}

# install_cuda_tools: puts NVIDIA's compiler and disassembler on the path, from its own wheels if
# the machine has none.
install_cuda_tools() {
  local wheels=() toolkit
  PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin
  # clang-tidy reads a header of cuRAND for any CUDA source.
  command -v "${CUDACXX:-nvcc}" >/dev/null ||
    wheels+=('cuda-toolkit[cccl,crt,cudart,curand,nvcc,nvvm]==13.0.2')
  command -v cuobjdump >/dev/null || wheels+=(nvidia-cuda-{cuobjdump,nvdisasm}"==13.2.86")
  ((${#wheels[@]})) || return 0
  pip_install cuda "${wheels[@]}"
  toolkit=$(echo "$cache"/cuda/lib/python*/site-packages/nvidia/cu13)
  PATH=$PATH:$toolkit/bin
  [[ -x $toolkit/bin/nvcc ]] || return 0
  # A wheel cannot hold links, and nvcc looks for these two.
  ln -sfn lib "$toolkit/lib64"
  ln -sf libcudart.so.13 "$toolkit/lib/libcudart.so"
}

# step TITLE: a heading, with the time since the script began.
step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# find_program: prints $CHAOSMAP, or else the path of build/chaosmap, once that is up to date.
find_program() {
  [[ -n ${CHAOSMAP:-} ]] || "$root/tools/run" --version >/dev/null || return
  echo "${CHAOSMAP:-$root/build/chaosmap}"
}

# configure CMAKE_OPTION...: into build/, with the settings of $CHAOSMAP_PRESET if that is set.
configure() {
  local generator=()
  if [[ ! -f $root/build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  cmake -S "$root" -B "$root/build" "${generator[@]}" \
    ${CHAOSMAP_PRESET:+--preset "$CHAOSMAP_PRESET"} "$@" >&2
}

# build TARGET
build() {
  cmake --build "$root/build" --parallel "$cores" --target "$1" >&2
}
