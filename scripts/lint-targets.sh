#!/usr/bin/env bash
# Runs clippy for Windows and macOS, on any system. Arguments go to clippy, after `-D warnings`.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh

use_cross_toolchain
# A folder of its own, since this may be another Rust than the one that built the rest of target/.
cargo clippy --locked --workspace --all-targets --target-dir target/lint --target "$windows" --target "$macos" \
    -- -D warnings "$@"
