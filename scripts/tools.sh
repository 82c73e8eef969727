# shellcheck shell=bash
# Finds or installs the tools that the project's scripts need. They source it.

wasm_target=wasm32-unknown-unknown
conda_rust=1.96.0
tools_cache="${XDG_CACHE_HOME:-$HOME/.cache}/lastmove"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# from_conda NAME PACKAGE...: installs the packages once, under that name, and puts their programs first on PATH.
from_conda() {
  local prefix="$tools_cache/$1"
  if [ ! -e "$prefix/.complete" ]; then
    has micromamba || fail "install ${*:2}, or micromamba to have that done for you"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}"
    touch "$prefix/.complete"
  fi
  export PATH="$prefix/bin:$PATH"
}

# from_debian PACKAGE...
from_debian() {
  if ! has apt-get || [ "$(id -u)" != 0 ]; then fail "install what Debian calls $*"; fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Where rustup cannot add the target, a second toolchain from conda-forge goes first on PATH.
need_target() {
  local name="rust-$conda_rust-$1" limit=
  [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ] && return
  # Without a network rustup may wait for ever.
  has timeout && has micromamba && limit="timeout 60"
  [ ! -e "$tools_cache/$name/.complete" ] && has rustup && $limit rustup target add "$1" && return
  from_conda "$name" "rust=$conda_rust" "rust-std-$1=$conda_rust"
}

# Makes `cargo` that of this version of Rust, such as 1.89.
need_rust() {
  if has micromamba; then
    from_conda "rust-$1" "rust=$1"
  else
    rustup toolchain install "$1" --profile minimal --no-self-update
    export RUSTUP_TOOLCHAIN="$1"
  fi
  [[ "$(rustc --version)" == "rustc $1."* ]] || fail "Rust $1 was installed, but $(rustc --version) runs"
}

# The web page's, from the folder web/.
need_packages() {
  has npm || fail "the page needs Node.js 20 or later, with npm"
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    npm ci --ignore-scripts --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock.json
  fi
}

# Enters a virtual environment under target/, from the repository's root. It needs Python 3.11 or later ($PYTHON).
need_python_tools() {
  local venv="$PWD/target/python/venv" requirements=crates/python/requirements-dev.txt
  if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    "${PYTHON:-python3}" -m venv --clear "$venv"
    PATH="$venv/bin:$venv/Scripts:$PATH" python -m pip install --quiet --requirement "$requirements"
    cp "$requirements" "$venv/requirements.txt"
  fi
  export PATH="$venv/bin:$venv/Scripts:$PATH"
}

# Sets CHROMIUM, unless the caller has.
need_chromium() {
  CHROMIUM=$(command -v "${CHROMIUM:-chromium}" || command -v chromium-browser || command -v google-chrome) ||
    { from_debian chromium fonts-liberation && CHROMIUM=$(command -v chromium); }
  export CHROMIUM
}

need_firefox_and_webkit() {
  { has firefox || has firefox-esr; } || from_debian firefox-esr
  has geckodriver || from_conda geckodriver geckodriver
  { has WebKitWebDriver && has xvfb-run && has xauth; } || from_debian webkit2gtk-driver xvfb xauth
}

# A field of [workspace.package], from the repository's root.
workspace_field() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" Cargo.toml; }
