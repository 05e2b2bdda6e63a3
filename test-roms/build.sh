#!/bin/sh
# Builds every src/NAME.c into NAME.nds, here or in the folder given. Needs clang, and the rust-lld that ships with Rust.
set -eu
export LC_ALL=C
out=$(cd "${1:-$(dirname "$0")}" && pwd)
cd "$(dirname "$0")"
lld=$(rustc --print target-libdir)/../bin/rust-lld
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/lib" "$work/src"

target="--target=armv4t-none-eabi -marm"
for source in lib/*.s; do
    # shellcheck disable=SC2086
    clang $target -c "$source" -o "$work/$source.o"
done
for source in lib/*.c src/*.c; do
    # shellcheck disable=SC2086
    clang $target -std=c11 -Os -ffreestanding -ffunction-sections -fdata-sections -Wall -Wextra -Werror -Wno-main-return-type -Ilib \
        -c "$source" -o "$work/$source.o"
done
for source in src/*.c; do
    "$lld" -flavor gnu -T lib/rom.ld --gc-sections --oformat binary "$work"/lib/*.o "$work/$source.o" \
        -o "$work/rom"
    cat "$work/rom" >"$out/$(basename "$source" .c).nds"
done
