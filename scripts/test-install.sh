#!/bin/sh
# Installs godnum as users and packagers do, deletes the source, and uses what is left.
set -eu
cd "$(dirname "$0")/.."
source=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# This job's own settings must not leak into the builds under test.
unset MAKEFLAGS MAKELEVEL BUILD CC CFLAGS LDFLAGS
jobs=$(getconf _NPROCESSORS_ONLN)

fail() {
    echo "test-install: $1" >&2
    exit 1
}

# Takes the prefix, and the compiler whose OpenMP runtime the static library calls.
use() (
    prefix=$1
    mkdir -p "$work/elsewhere"
    cd "$work/elsewhere"
    [ "$("$prefix/bin/godnum" count pocket --level 11)" = 2644 ] || fail 'the tool miscounts'
    "$prefix/bin/godnum" verify pocket-htm pocket-qtm >/dev/null

    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    # pkg-config escapes the blanks in a path, which only eval undoes.
    eval "cc \"\$source/examples/count.c\" $(pkg-config --cflags --libs godnum) -o shared"
    LD_LIBRARY_PATH="$prefix/lib" ./shared 2>/dev/null | grep -qx '11 2644' || fail 'libgodnum.so'
    rm "$prefix"/lib/libgodnum.so*
    eval "$2 \"\$source/examples/count.c\" $(pkg-config --static --cflags --libs godnum) -o static"
    ./static 2>/dev/null | grep -qx '11 2644' || fail 'libgodnum.a'
    for file in man/man1/godnum.1 bash-completion/completions/godnum zsh/site-functions/_godnum; do
        [ -s "$prefix/share/$file" ] || fail "$file is missing"
    done
)

echo 'From the tarball, staged under DESTDIR, with flags of its own.'
make -s dist TARBALL="$work/godnum.tar.gz"
tar -xzf "$work/godnum.tar.gz" -C "$work"
for stage in stage undone; do
    make -s -j"$jobs" -C "$work"/godnum-* install PREFIX="$work/packaged" DESTDIR="$work/$stage" \
        CFLAGS='-O0 -frecord-gcc-switches' LDFLAGS=-Wl,--build-id=0x60d4600d
done
make -s -C "$work"/godnum-* uninstall PREFIX="$work/packaged" DESTDIR="$work/undone"
[ -z "$(find "$work/undone" ! -type d)" ] || fail 'uninstall leaves files'
[ ! -e "$work/packaged" ] || fail 'install ignores DESTDIR'
mv "$work/stage$work/packaged" "$work/packaged"
rm -rf "$work"/godnum-*
for file in bin/godnum lib/libgodnum.so; do
    readelf -p .GCC.command.line "$work/packaged/$file" | grep -q -e -O0 || fail 'CFLAGS is ignored'
    readelf -n "$work/packaged/$file" | grep -q 60d4600d || fail 'LDFLAGS is ignored'
done
use "$work/packaged" cc

if [ -e .git ]; then
    echo 'From a clone, with clang, into a path with a blank.'
    git clone -q "file://$source" "$work/clone"
    make -s -j"$jobs" -C "$work/clone" install PREFIX="$work/my prefix" CC=clang CFLAGS='-O0 -Werror'
    rm -rf "$work/clone"
    readelf -p .comment "$work/my prefix/bin/godnum" | grep -q clang || fail 'CC is ignored'
    use "$work/my prefix" clang
fi
echo 'The installed tool and libraries work.'
