# shellcheck shell=bash
# Finds a Rust that compiles for other systems. The scripts that need one source this file.

cache=${HARNESS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/harness-targets}
windows=x86_64-pc-windows-msvc
macos=aarch64-apple-darwin

# conda_install FOLDER PLATFORM PACKAGE...: installs conda-forge's packages in the cache, once.
conda_install() {
    local folder=$cache/$1 platform=$2
    shift 2
    [[ -e $folder/.complete ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "error: micromamba is needed to install $*" >&2
        exit 2
    fi
    echo "installing $* in $folder" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" ${platform:+--platform "$platform"} \
        --override-channels --channel conda-forge "$@" >&2
    touch "$folder/.complete"
}

has_targets() {
    local target
    for target in "$windows" "$macos"; do
        [[ -d $(rustc --print target-libdir --target "$target" 2>/dev/null) ]] || return 1
    done
}

# Leaves a Rust with both targets first on PATH: the one that is there, rustup's, or conda-forge's.
use_cross_toolchain() {
    local version=1.96.0
    has_targets && return
    if [[ ! -e $cache/rust-$version/.complete ]] && command -v rustup >/dev/null; then
        RUSTUP_MAX_RETRIES=0 rustup target add "$windows" "$macos" >/dev/null 2>&1 && has_targets && return
        echo "rustup cannot add the targets, so conda-forge's Rust is used" >&2
    fi
    conda_install "rust-$version" "" "rust=$version" "rust-std-$windows=$version" "rust-std-$macos=$version"
    PATH=$cache/rust-$version/bin:$PATH
}
