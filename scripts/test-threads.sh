#!/bin/sh
# Takes a tool built with ThreadSanitizer through every parallel part of the library. The puzzles
# are just large enough for the engines to start their threads.
set -eu
godnum=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The OpenMP runtime itself is not instrumented.
export TSAN_OPTIONS='ignore_noninstrumented_modules=1 halt_on_error=1'
export OMP_WAIT_POLICY=passive

check() {
    echo "godnum $*"
    "$godnum" "$@" --quiet --threads 3 >/dev/null
}

check count pancake:10 --engine rows --symmetry off
check count rubik-corners --engine rows --symmetry on
check count lrx:9 --engine ranked --metric forward
check count topspin:20,4 --colors a,a,a,a,a,a,a,a,a,a,b,b,b,b,b,b,b,b,b,b
check count rubik --engine hashed --depth 5 --symmetry off
check count rubik --engine hashed --depth 6
check count rubik --engine hashed --depth 5 --symmetry off --memory 6M
for engine in rows ranked hashed; do
    check count pancake:9 --engine $engine --checkpoint "$work/$engine" --checkpoint-every 0 --depth 7
    check count pancake:9 --engine $engine --checkpoint "$work/$engine"
done
check count pancake:11 --memory 8M --scratch "$work"
check antipodes pyraminx
check solve rubik "R U2 F' L D B2 R' F"
yes "R U F2 R' U2 F R2 U'" | head -n 3000 | check solve pocket
echo 'ThreadSanitizer found nothing.'
