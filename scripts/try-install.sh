#!/usr/bin/env bash
# Installs the committed harness from a packaged crate and from a git URL, and follows the tutorial with each.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

try() {
    local name=$1
    shift
    # Optimising would take minutes, and show nothing about what is packaged.
    cargo install --quiet --locked --debug --config profile.dev.debug=false \
        --root "$scratch/$name" --target-dir "$repository/target/install" "$@"
    mkdir "$scratch/$name/empty"
    (
        cd "$scratch/$name/empty"
        harness=$scratch/$name/bin/harness
        "$harness" init
        "$harness" new 1000
        # The template counts tokens, with the library's reader.
        grep --quiet 'solutions::io' solutions/src/bin/boj_1000.rs
        echo '7 8 9' >cases/boj_1000/1.in
        echo 3 >cases/boj_1000/1.out
        "$harness" check 1000
    )
    HARNESS_TEST_BINARY=$scratch/$name/bin/harness cargo test --quiet --workspace --test cli tutorial::the_english
}

# Cargo packages a crate together with one that it needs, though no registry has that, since version 1.90.
cargo package --quiet --no-verify --allow-dirty --workspace --exclude solutions --target-dir "$scratch/target"
patches=()
for package in "$scratch"/target/package/*.crate; do
    name=$(basename "${package%-*}")
    mkdir "$scratch/$name"
    tar -xzf "$package" -C "$scratch/$name" --strip-components 1
    [[ $name == harness ]] || patches+=(--config "patch.crates-io.$name.path='$scratch/$name'")
done
try from-crate --path "$scratch/harness" "${patches[@]}"
try from-git --git "file://$repository" harness
