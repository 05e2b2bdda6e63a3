# shellcheck shell=bash
# Sourced by each check: moves to the repository's root, and installs tools on demand, outside the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${NITROGX_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/nitrogx}
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export PYTHONDONTWRITEBYTECODE=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# once NAME COMMAND...: runs the command, unless the very same one has already succeeded.
once() {
    local stamp=$tools/$1.installed
    shift
    if [[ ! -f $stamp || $(<"$stamp") != "$*" ]]; then
        mkdir -p "$tools"
        "$@"
        echo "$*" >"$stamp"
    fi
}

# need_package COMMAND PACKAGE...: installs Debian packages if the command is missing.
need_package() {
    if ! command -v "$1" >/dev/null; then
        local as_root=(env)
        if ((EUID != 0)); then as_root=(sudo); fi
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${@:2}"
    fi
}

need_python() {
    once venv python3 -m venv "$tools/python"
    once python "$tools/python/bin/pip" install --quiet --disable-pip-version-check \
        'ruff==0.17.*' 'mypy==2.5.*' numpy pillow zstandard
    PATH=$tools/python/bin:$PATH
}

need_node_tools() {
    once node npm install --silent --prefix "$tools/node" eslint@9 @eslint/js@9 globals@16 typescript@5 @types/node@20
    export NODE_PATH=$tools/node/node_modules
    PATH=$NODE_PATH/.bin:$PATH
}

need_cbindgen() {
    once cbindgen cargo install --quiet --locked --debug --root "$tools/cbindgen" --target-dir "$tools/cbindgen/build" \
        cbindgen@0.29.4
    PATH=$tools/cbindgen/bin:$PATH
}

# Puts a Rust with both targets on the path: rustup's if it can add them, else conda-forge's.
need_cross_targets() {
    local targets=(aarch64-unknown-linux-gnu wasm32-unknown-unknown)
    if [[ -f $tools/rust.installed ]] || ! rustup target add "${targets[@]}"; then
        once rust micromamba create --quiet --yes --prefix "$tools/rust" --override-channels --channel conda-forge \
            rust=1.94.0 "${targets[@]/#/rust-std-}"
        PATH=$tools/rust/bin:$PATH
    fi
}

build_program() {
    cargo build --locked --release --package nitrogx-cli
    nitrogx=$CARGO_TARGET_DIR/release/nitrogx
}

# build_c FOLDER OPTION...: the C libraries and programs, through CMake.
build_c() {
    need_package cmake cmake
    cmake -S crates/nitrogx-capi -B "$1" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS='-Wall -Wextra -Wpedantic -Werror' -DNITROGX_CARGO="$(command -v cargo)" \
        -DNITROGX_TARGET_DIR="$CARGO_TARGET_DIR" "${@:2}"
    cmake --build "$1"
}

# Builds for aarch64 and WebAssembly, and sets those two arrays to the commands that replay a dump there.
# shellcheck disable=SC2034
build_other_processors() {
    local folder=$CARGO_TARGET_DIR/cross
    need_package qemu-aarch64 qemu-user
    need_package aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    local PATH=$PATH
    need_cross_targets
    CARGO_TARGET_DIR=$folder CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc build_c "$folder/c" \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DNITROGX_RUST_TARGET=aarch64-unknown-linux-gnu
    cargo build --locked --release --package nitrogx-capi --target wasm32-unknown-unknown --target-dir "$folder"
    aarch64=(qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/c/nitrogx-replay")
    wasm=(node crates/nitrogx-capi/wasm/replay.mjs "$folder/wasm32-unknown-unknown/release/nitrogx_capi.wasm")
}

# same_frames COMMAND...: it must draw each golden dump as the nitrogx program does, natively and upscaled.
same_frames() {
    need_package zstd zstd
    local dump scale
    for dump in golden/*.gxd.zst; do
        zstd --quiet --decompress --stdout "$dump" >"$scratch/dump.gxd"
        for scale in 1 2; do
            "$nitrogx" replay "$scratch/dump.gxd" --scale "$scale" --raw - >"$scratch/expected"
            test -s "$scratch/expected"
            "$@" "$scratch/dump.gxd" --scale "$scale" --raw - | cmp - "$scratch/expected"
        done
        echo "$dump: the same frames"
    done
}
