#!/usr/bin/env bash
# Builds the harness for Windows and runs its tests under Wine, but for those in wine/skipped.txt.
# Arguments go to the tests: `scripts/wine.sh processes::` runs one file's.
#
# The tests compile solutions with the Windows builds of Rust, GCC and Python. LLVM's linker stands in
# for Visual Studio's, with MinGW's import libraries and wine/start.c.
#
# Needs micromamba, and on Debian: apt install wine wine64 gcc-mingw-w64-x86-64-win32
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh

mingw=x86_64-w64-mingw32
for tool in wine wineserver "$mingw-gcc-win32"; do
    if ! command -v "$tool" >/dev/null; then
        echo "error: $tool is not installed" >&2
        echo "  help: apt install wine wine64 gcc-mingw-w64-x86-64-win32" >&2
        exit 2
    fi
done
use_cross_toolchain
conda_install windows-rust-1.93.1 win-64 rust=1.93.1
conda_install windows-python-3.11 win-64 python=3.11
conda_install windows-gcc-5.3 win-64 m2w64-gcc=5.3
rust=$cache/windows-rust-1.93.1/Library
python=$cache/windows-python-3.11
gcc=$cache/windows-gcc-5.3/Library/mingw-w64

# The prefix is outside the project, or every test's folder would lie in this workspace.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
wineserver --persistent
wine wineboot --init >/dev/null 2>&1
system=$WINEPREFIX/drive_c/windows/system32
[[ -e $system/bcryptprimitives.dll ]] ||
    "$mingw-gcc-win32" -shared scripts/wine/random.c -o "$system/bcryptprimitives.dll" -ladvapi32

# make_linker FOLDER: link.exe, and the libraries that rustc tells it to use.
make_linker() (
    start=$PWD/scripts/wine/start.c
    mkdir -p "$1" && cd "$1"
    ln -sf "$rust/lib/rustlib/$windows/bin/rust-lld.exe" link.exe
    for name in advapi32 bcrypt dbghelp kernel32 ntdll userenv ws2_32; do
        ln -sf "$("$mingw-gcc-win32" -print-file-name="lib$name.a")" "$name.lib"
    done
    # MinGW's own list of the C library leaves out functions that it would rather supply itself.
    printf 'LIBRARY ucrtbase.dll\nEXPORTS\n' >ucrtbase.def
    "$mingw-objdump" -p "$system/ucrtbase.dll" |
        awk '/^\t\[ *[0-9]+\] [A-Za-z_][A-Za-z0-9_]*$/ { print $NF }' >>ucrtbase.def
    "$lld" -flavor link /lib /machine:x64 /def:ucrtbase.def /out:ucrtbase.lib
    "$mingw-gcc-win32" -O1 -c "$start"
    "$mingw-ar" x "$("$mingw-gcc-win32" -print-libgcc-file-name)" _chkstk_ms.o
    "$lld" -flavor link /lib /out:msvcrt.lib ucrtbase.lib start.o _chkstk_ms.o
)
lld=$(rustc --print target-libdir)/../bin/rust-lld
linker=$PWD/target/wine/linker
make_linker "$linker"

built=$(LIB=$linker cargo test --locked --workspace --exclude solutions --no-run --target "$windows" --target-dir target/wine \
    --config "target.$windows.linker='$lld'" --message-format json-render-diagnostics)
mapfile -t suites < <(sed -n 's/.*"test":true},"features".*"executable":"\([^"]*\)".*/\1/p' <<<"$built")
((${#suites[@]} > 0)) || { echo "error: Cargo named no test program" >&2; exit 2; }

skips=()
while read -r name reason; do
    echo "skipped: $name ($reason)"
    skips+=(--skip "$name")
done < <(grep -v '^#' scripts/wine/skipped.txt)

export WINEPATH="Z:$rust/bin;Z:$linker;Z:$python;Z:$gcc/bin" LIB="Z:$linker"
WINEPATH=${WINEPATH//\//\\}
export HARNESS_TEST_REQUIRE='gcc g++ python3'
unset CARGO_HOME CARGO_TARGET_DIR RUSTC RUSTC_WRAPPER RUSTFLAGS RUST_BACKTRACE

# Wine starts its desktop as a child of the first program that wants one. If that is the linker, the desktop
# holds the linker's pipes and rustc waits for ever. So this asks first, and keeps it until the end.
keep_desktop='import ctypes, time; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); time.sleep(86400)'
read -r < <(wine "$python/python.exe" -c "$keep_desktop" </dev/null 2>&1)

# Where Linux places a new process's heap at random, it can take an address that Wine needs.
launch=(wine)
setarch -R true 2>/dev/null && launch=(setarch -R wine)
status=0
for suite in "${suites[@]}"; do
    # Windows programs take a pipe for their output more readily than a Unix file.
    (cd harness && "${launch[@]}" "$suite" "${skips[@]}" "$@" </dev/null 2>&1 | cat) || {
        echo "error: $suite ended with status $?" >&2
        status=1
    }
done
exit "$status"
