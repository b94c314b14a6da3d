# shellcheck shell=bash
# Shared by the scripts: installs what is missing, and builds. All its output goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# A need is DEBIAN_PACKAGE[,ITS_OTHER_NAME]=PROBE[,OTHER_PROBE]. A probe is a program, pc:NAME for
# pkg-config, h:FILE for a C header, or py:NAME for a module of Python.
build_needs=(
  build-essential=cc meson=meson ninja-build=ninja pkg-config=pkg-config
  libglib2.0-dev=pc:glib-2.0 "liblua5.4-dev=pc:lua5.4,pc:lua-5.4,pc:lua54,pc:lua"
  libjansson-dev=pc:jansson "libsuitesparse-dev=h:suitesparse/cs.h,h:cs.h"
  libgraphviz-dev=pc:libcgraph libedit-dev=pc:libedit zlib1g-dev=pc:zlib libcsv-dev=h:csv.h
  libzstd-dev=pc:libzstd "libnauty-dev,libnauty2-dev=pc:nauty,h:nausparse.h,h:nauty/nausparse.h"
)

# Debian's modules are for its own Python, which need not be the first on PATH.
python=${PYTHON:-/usr/bin/python3}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

present() {
  local probe probes
  IFS=, read -ra probes <<<"$1"
  for probe in "${probes[@]}"; do
    case $probe in
    h:*) "${CC:-cc}" -E -x c - <<<"#include <${probe#h:}>" &>/dev/null && return ;;
    pc:*) pkg-config --exists "${probe#pc:}" 2>/dev/null && return ;;
    py:*) "$python" -c "import ${probe#py:}" 2>/dev/null && return ;;
    *) command -v "$probe" >/dev/null && return ;;
    esac
  done
  return 1
}

# Of a package's names, the first that this release of Debian has, or else the last.
package_name() {
  local name names
  IFS=, read -ra names <<<"$1"
  for name in "${names[@]}"; do
    [[ $(apt-cache show "$name" 2>/dev/null) == *"Package: $name"* ]] && break
  done
  echo "$name"
}

# require NEED...
require() {
  local need missing=()
  for need in "$@"; do
    present "${need#*=}" || missing+=("${need%%=*}")
  done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "Please install your system's equivalent of these Debian packages: ${missing[*]}" >&2
    exit 1
  fi
  one_at_a_time install_packages "${missing[@]}"
}

install_packages() {
  local package names=()
  quietly as_root apt-get update
  for package in "$@"; do names+=("$(package_name "$package")"); done
  echo "Installing missing packages: ${names[*]}" >&2
  quietly as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${names[@]}"
}

# Runs a command while no other script of this checkout is installing anything.
one_at_a_time() { { flock 9 && "$@"; } 9<"$root/scripts/lib.sh"; }

# Runs a command, and shows its output only if it fails. Standard input is left for the engine.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  printf '%s\n' "$output" >&2
  return 1
}

# Installs the tools that lint and test the web page, in tests/page/node_modules.
require_page_tools() {
  require nodejs=node npm=npm
  one_at_a_time install_page_tools
}

install_page_tools() {
  local folder=$root/tests/page
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && return
  echo "Installing the page's tools in $folder/node_modules" >&2
  quietly npm ci --prefix "$folder" --no-audit --no-fund
}

# configure FOLDER [MESON_OPTION...]
configure() {
  local folder=$1
  shift
  require "${build_needs[@]}"
  [[ -f $folder/build.ninja ]] && return
  echo "Building in $folder" >&2
  quietly meson setup "$folder" "$root" "$@"
}

# configure_for TARGET FOLDER [MESON_OPTION...]
# A folder that was set up before the target's libraries were installed lacks it.
configure_for() {
  local target=$1
  shift
  configure "$@"
  ninja -C "$1" -t query "$target" &>/dev/null || quietly meson setup --reconfigure "$1" "$root"
}

test_needs=(
  libcmocka-dev=pc:cmocka libgmp-dev=pc:gmp mpich=mpiexec.hydra libmpich-dev=pc:mpich iproute2=ip
)

configure_with_tests() {
  require "${build_needs[@]}" "${test_needs[@]}"
  configure_for tests/mpi/on-ranks "$@"
}

# Sets `passed`, `failed` and `skipped` from a JUnit report.
count_junit() {
  failed=$({ grep -o '<failure\|<error' "$1" || true; } | wc -l)
  skipped=$({ grep -o '<skipped' "$1" || true; } | wc -l)
  # shellcheck disable=SC2034 # it is the caller's
  passed=$(($({ grep -o '<testcase ' "$1" || true; } | wc -l) - failed - skipped))
}
