#!/bin/sh
# Prints a C initializer for each file: {"name without its extension", "contents", length},
set -eu

for file in "$@"; do
    name=${file##*/}
    bytes=$(od -An -v -to1 "$file")
    printf '{"%s",\n' "${name%.*}"
    printf '%s\n' "$bytes" | sed -e 's/ *\([0-7]\{3\}\) */\\\1/g' -e 's/.*/ "&"/'
    printf ' , %d},\n' "$(($(wc -c <"$file")))"
done
