# shellcheck shell=bash
# What the scripts beside this file share. Its messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/chaosmap
test_python=$cache/tests/bin/python

build_packages=(libhwy-dev libcli11-dev libstb-dev libtomlplusplus-dev libisal-dev libfmt-dev
  nlohmann-json3-dev libcpp-httplib-dev pkgconf fonts-dejavu-core libopenmpi-dev openmpi-bin)
command -v c++ >/dev/null || build_packages+=(g++)
command -v cmake >/dev/null || build_packages+=(cmake)
command -v git >/dev/null || build_packages+=(git)
command -v make >/dev/null || build_packages+=(make)

# install_packages DEBIAN_PACKAGE...: those that are missing. Where apt cannot, the build goes on:
# CMake fetches a library that it does not find.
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

# install_test_python: makes $test_python, with all that the tests import.
install_test_python() {
  install_packages python3-venv
  { [[ -x $cache/tests/bin/pip ]] || python3 -m venv "$cache/tests"; } &&
    "$test_python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
      --requirement "$root/tests/requirements.txt" >&2
}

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
