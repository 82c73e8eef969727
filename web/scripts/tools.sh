# Finds or installs what the page's scripts need. They source it from the folder web/.

wasm_target=wasm32-unknown-unknown
conda_rust=1.96.0

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

need_packages() {
  has npm || fail "the page needs Node.js 20 or later, with npm"
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    npm ci --ignore-scripts --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock.json
  fi
}

has_wasm_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$wasm_target" ]; }

# Where rustup cannot add the target, a second toolchain from conda-forge goes first on PATH.
need_wasm_target() {
  local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/lastmove/rust-$conda_rust" limit=
  has_wasm_target && return
  if [ ! -d "$prefix/lib/rustlib/$wasm_target" ]; then
    # Without a network rustup may wait for ever.
    has timeout && has micromamba && limit="timeout 60"
    has rustup && $limit rustup target add "$wasm_target" && return
    has micromamba || fail "Rust's $wasm_target target is missing, and neither rustup nor micromamba could add it"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
      "rust=$conda_rust" "rust-std-$wasm_target=$conda_rust"
  fi
  export PATH="$prefix/bin:$PATH"
}

# Sets CHROMIUM, unless the caller has.
need_chromium() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    has "$name" && CHROMIUM=$(command -v "$name") && export CHROMIUM && return
  done
  has apt-get && [ "$(id -u)" = 0 ] || fail "the page's tests need Chromium or Chrome: install it, or set CHROMIUM to its path"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-liberation >/dev/null
  CHROMIUM=$(command -v chromium)
  export CHROMIUM
}
