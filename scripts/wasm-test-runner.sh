#!/usr/bin/env bash
# Cargo's runner for wasm tests. They are served from the project's root, so that they can fetch the model.
set -euo pipefail
cd "$(dirname "$0")/.."
WASM_BINDGEN_TEST_TIMEOUT=120 exec wasm-bindgen-test-runner "$@"
