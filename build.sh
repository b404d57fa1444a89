#!/usr/bin/env bash
# Builds, runs and tests claude-mem, getting whatever is missing on the way.
set -euo pipefail

USAGE='Usage: ./build.sh [COMMAND]
  (none)          build dist/chrome/, dist/firefox/ and their zips
  demo [firefox]  play the main job in a browser, against a local stand-in for claude.ai
  run [firefox]   open a browser with the extension, for use on claude.ai
  test            lint, check types, and run the native, wasm and browser tests
  bench [--json] [--memories N]
                  time the shipped build in both browsers
  cli ARGS        build the native program and run it
  train           fit the heads again from models/data/'

CALLED_FROM=$PWD
cd "$(dirname "$0")"
. scripts/steps.sh
. scripts/tools.sh

export CARGO_TARGET_DIR=$PWD/target CLAUDE_MEM_MODEL=$PWD/models/weights
WASM=target/$WASM_TARGET/release
CORE=(Cargo.toml Cargo.lock src)

compile_native() {
  step "Compiling the native tools (about 6 minutes the first time)"
  cargo build --release --locked
}

convert_model() {
  step "Converting the model"
  rm -rf "$CLAUDE_MEM_MODEL"
  target/release/claude-mem-models convert "$MODEL_SOURCE"
}

build_native() {
  need_rust
  need_model_source
  when_changed compile_native target/release/claude-mem "${CORE[@]}" cli models/Cargo.toml models/src models/heads.bin
  when_changed convert_model models/weights/encoder.onnx models/manifest.env models/src/convert src/model
}

generate_types() {
  step "Generating the TypeScript types"
  rm -rf extension/generated/types
  cargo test --quiet --release --locked --lib export_bindings >/dev/null
  cargo test --quiet --locked --package claude-mem-site --lib export_bindings >/dev/null
}

compile_wasm() {
  step "Compiling to wasm (about 6 minutes the first time)"
  local crate
  for crate in site engine; do
    cargo build --release --locked --target $WASM_TARGET --package claude-mem-$crate
    wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-dir extension/generated/$crate $WASM/claude_mem_$crate.wasm
  done
}

package_extension() {
  step "Packaging"
  node scripts/package.js
}

build_extension() {
  need_node
  build_native
  need_wasm_bindgen
  when_changed compile_wasm extension/generated/engine "${CORE[@]}" .cargo extension/{site,engine}/{Cargo.toml,src} models/heads.bin
  when_changed package_extension dist/claude-mem-firefox.zip extension/{src,static,manifest.js,generated/site,generated/engine} \
    scripts/package.js package.json package-lock.json LICENSE models/NOTICE.txt $STAMPS/convert_model
}

lint() {
  when_changed generate_types extension/generated/types "${CORE[@]}" extension/site/src
  step "Checking formatting, lints and types"
  cargo fmt --all --check
  cargo clippy --locked --workspace --all-targets -- --deny warnings
  prettier --check --log-level warn '**/*.{js,ts,tsx,css,html}'
  eslint --max-warnings 0
  tsc
}

run_tests() {
  step "Running the native tests"
  CLAUDE_MEM_MODEL_SOURCE=$MODEL_SOURCE cargo test --release --locked
  cargo test --locked --package claude-mem-site
  step "Running the wasm tests"
  need_geckodriver
  GECKODRIVER=$(command -v geckodriver) GECKODRIVER_ARGS="--binary $(printf %q "$FIREFOX_BIN")" \
    cargo test --release --locked --target $WASM_TARGET --package claude-mem-engine --test browser
  step "Running the browser tests"
  node --test --test-concurrency 1 --test-reporter spec tests/stand-in/*.test.js tests/browser/*.test.js
}

run_browser() {
  local profile=${XDG_DATA_HOME:-$HOME/.local/share}/claude-mem/$1
  local options=(--source-dir "dist/$1" --no-reload --keep-profile-changes --start-url "${CLAUDE_MEM_URL:-https://claude.ai/}")
  mkdir -p "$profile"
  step "Opening $1. Its profile, and so your memories, are kept in $profile"
  if [ "$1" = firefox ]; then
    # Without these two, Firefox erases a temporary add-on's data when it quits.
    web-ext run "${options[@]}" --firefox "$FIREFOX_BIN" --firefox-profile "$profile" \
      --pref extensions.webextensions.keepStorageOnUninstall=true --pref extensions.webextensions.keepUuidOnUninstall=true
  else
    [ "$(id -u)" != 0 ] || options+=(--args=--no-sandbox)
    web-ext run "${options[@]}" --target chromium --chromium-binary "$CHROME_BIN" --chromium-profile "$profile"
  fi
}

command=${1:-build}
shift || true
case $command in
  build)
    build_extension
    step "Done. README.md says how to install dist/chrome/ or dist/firefox/"
    ;;
  demo | run)
    browser=${1:-chrome}
    [[ $browser =~ ^(chrome|firefox)$ ]] || fail "there is no browser '$browser'; choose chrome or firefox."
    build_extension
    need_browser "$browser"
    if [ "$command" = run ]; then run_browser "$browser"; else step "Playing the demo" && node tests/demo.js "$browser"; fi
    ;;
  test)
    build_extension
    need_browser chrome
    need_browser firefox
    lint
    run_tests
    ;;
  bench)
    build_extension
    need_browser chrome
    need_browser firefox
    step "Running the benchmarks"
    cargo build --release --locked --example bench-store
    node benches/index.js "$@"
    ;;
  cli)
    build_native
    program=$PWD/target/release/claude-mem
    cd "$CALLED_FROM"
    exec "$program" "$@"
    ;;
  train)
    build_native
    step "Training the heads"
    target/release/claude-mem-models train models/data models/heads.bin
    ;;
  help | --help | -h) echo "$USAGE" ;;
  *) fail "there is no command '$command'."$'\n'"$USAGE" ;;
esac
