# Finds each tool that build.sh needs, or gets it into the user's cache folder.

. models/manifest.env

LEAST_RUST=1.95
CONDA_RUST=1.96.0
LEAST_NODE=20.19
WASM_TARGET=wasm32-unknown-unknown
WASM_BINDGEN=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)

case "$(uname -s) $(uname -m)" in
  "Linux x86_64") PLATFORM=linux-64 ;;
  "Linux aarch64") PLATFORM=linux-aarch64 ;;
  "Darwin x86_64") PLATFORM=osx-64 ;;
  "Darwin arm64") PLATFORM=osx-arm64 ;;
  *) fail "this builds on Linux and macOS, on x86-64 or Arm, not on $(uname -sm)." ;;
esac

case $PLATFORM in
  osx-*) CACHE=${CLAUDE_MEM_CACHE:-$HOME/Library/Caches/claude-mem} ;;
  *) CACHE=${CLAUDE_MEM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/claude-mem} ;;
esac
MODEL_SOURCE=$CACHE/model-${MODEL_REVISION:0:12}

# from_conda FOLDER PACKAGE...: puts packages from conda-forge on the PATH.
from_conda() {
  local folder=$CACHE/$1
  shift
  if [ ! -e "$folder/complete" ]; then
    need_micromamba
    step "Installing $* into $folder"
    rm -rf "$folder"
    micromamba create --yes --root-prefix "$CACHE/micromamba" --prefix "$folder" --override-channels \
      --channel conda-forge "$@" >&2
    touch "$folder/complete"
  fi
  PATH=$folder/bin:$PATH
}

need_micromamba() {
  PATH=$PATH:$CACHE/bin
  has micromamba && return
  step "Downloading micromamba, which installs the missing tools"
  local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$PLATFORM
  download "$url" "$CACHE/bin/micromamba" "$(curl --fail --silent --location "$url.sha256" | cut -d ' ' -f 1)"
  chmod +x "$CACHE/bin/micromamba"
}

own_rust_will_do() {
  has cargo && has cc && at_least "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)" $LEAST_RUST || return 1
  [ -d "$(rustc --print target-libdir --target $WASM_TARGET)" ] && has cargo-clippy && has rustfmt && return
  has rustup && step "Asking rustup for the wasm target" &&
    rustup component add clippy rustfmt "rust-std-$WASM_TARGET" >/dev/null 2>&1
}

need_rust() {
  if [[ $PLATFORM = osx-* ]] && ! xcode-select --print-path >/dev/null 2>&1; then
    fail "Rust needs Apple's command line tools. Run 'xcode-select --install', then run this again."
  fi
  # Once it is there it is kept to, because a change of compiler rebuilds everything.
  if [ -e "$CACHE/rust-$CONDA_RUST/complete" ] || ! own_rust_will_do; then
    from_conda "rust-$CONDA_RUST" "rust=$CONDA_RUST" "rust-std-$WASM_TARGET=$CONDA_RUST"
  fi
}

need_wasm_bindgen() {
  local folder=$CACHE/wasm-bindgen-$WASM_BINDGEN
  PATH=$folder/bin:$PATH
  [ -x "$folder/bin/wasm-bindgen" ] && return
  step "Compiling wasm-bindgen $WASM_BINDGEN into $folder (about 2 minutes, once)"
  CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --locked --root "$folder" wasm-bindgen-cli --version "$WASM_BINDGEN"
}

install_node_packages() {
  step "Installing the Node packages"
  npm ci --ignore-scripts --no-audit --no-fund --loglevel error
}

need_node() {
  { has node && has npm && at_least "$(node --version | tr -d v)" $LEAST_NODE; } || from_conda node-22 nodejs=22
  PATH=$PWD/node_modules/.bin:$PATH
  when_changed install_node_packages node_modules package-lock.json
}

need_model_file() {
  [ -e "$MODEL_SOURCE/$1" ] && return
  step "Downloading $1 of $MODEL_NAME into $MODEL_SOURCE"
  download "https://huggingface.co/$MODEL_NAME/resolve/$MODEL_REVISION/$1" "$MODEL_SOURCE/$1" "$2"
}

need_model_source() {
  need_model_file tokenizer.json "$MODEL_TOKENIZER_SHA256"
  need_model_file model.safetensors "$MODEL_WEIGHTS_SHA256"
}

need_geckodriver() { has geckodriver || from_conda geckodriver geckodriver; }

# need_browser chrome|firefox: exports CHROME_BIN or FIREFOX_BIN.
need_browser() {
  local variable=CHROME_BIN package=chromium path
  if [ "$1" = firefox ]; then variable=FIREFOX_BIN package=firefox-esr; fi
  if ! path=$(node scripts/find-browser.js "$1" "$CACHE/browsers"); then
    if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
      step "Installing Debian's $package"
      apt-get update -qq >&2
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$package" fonts-noto-cjk >&2
    else
      step "Downloading $1 into $CACHE/browsers"
      browsers install "$1@stable" --path "$CACHE/browsers" >&2 ||
        fail "$1 could not be downloaded. Install version 140 or later yourself, or point $variable at it."
    fi
    path=$(node scripts/find-browser.js "$1" "$CACHE/browsers")
  fi
  export "$variable=$path"
}
