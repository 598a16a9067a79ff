#!/bin/sh
# Usage: index-results.sh GODNUM DIRECTORY
# Writes a chart and a table beside each result in DIRECTORY and DIRECTORY/long, and an index.
set -eu
export LC_ALL=C
godnum=$(realpath "$1")
cd "$2"

# An index row for each table in a result. godnum writes each key on a line of its own.
rows() {
    awk -v stem="$1" -v timed="$2" '
        function field(key,    text) {
            text = $0
            sub(".*\"" key "\": \"?", "", text)
            sub(key == "puzzle" ? "\",$" : "[\",}].*", "", text)
            return text
        }
        function grouped(digits,    tail) {
            if (length(digits) > 20)
                return sprintf("%.2e", digits)
            for (tail = ""; length(digits) > 3; digits = substr(digits, 1, length(digits) - 3))
                tail = "," substr(digits, length(digits) - 2) tail
            return digits tail
        }
        /^  "puzzle"/ { puzzle = field("puzzle") }
        /^  "metric"/ { metric = field("metric") }
        /^  "positions"/ { size = field("positions") }
        /^  "diameter"/ { diameter = field("diameter") }
        /^  "mean_distance"/ { mean = field("mean_distance") }
        /^  "counts"/ { depth = gsub(", ", "") }
        /^  "run"/ {
            printf "| `%s` | %s | %s | %s | %s |", puzzle, metric,
                size == "null" ? "unknown" : grouped(size),
                diameter == "null" ? "counted to " depth : diameter, mean == "null" ? "" : mean
            if (timed)
                printf " %.1f | %s | %s, %.1f GiB |", field("seconds"), field("threads"),
                    field("engine"), field("peak_bytes") / 2 ^ 30
            printf " [table](%s.md), [chart](%s.svg), [JSON](%s.json) |\n", stem, stem, stem
        }' "$1.json"
}

section() {
    find "$1" -maxdepth 1 -name '*.json' | sort -V | while IFS= read -r result; do
        stem=${result#./}
        stem=${stem%.json}
        "$godnum" chart "$result" --output "$stem.svg"
        "$godnum" chart "$result" --output "$stem.md"
        rows "$stem" "$2"
    done
}

index() {
    cat <<'TEXT'
# Results

Level tables that godnum counted. Each is saved as JSON, from which `make results-index` makes its
table, its chart and this page. `make results` counts [quick.jobs](quick.jobs) again, and
`godnum verify` compares many of them with the published tables.

![The pocket cube's positions by distance](pocket-htm-qtm.svg)

| Puzzle | Metric | Positions | God's number | Mean distance | Files |
|---|---|---:|---:|---:|---|
TEXT
    section . 0
    [ -n "$(find long -name '*.json')" ] || return 0
    cat <<'TEXT'

## Long runs

`make results-long` counts [long.jobs](long/long.jobs).
[The performance page](../docs/performance.md) describes the machine. Other work shared it during
`pancake:14`, `burnt-pancake:11`, `rings:8,2,8,3` and `redi`, so their times are too long. The first
two ran with `--memory 12G --scratch`.

`rings:8,2,8,3` and `burnt-pancake:11` were each counted twice, on layouts of different shapes, with
the same table. The last three levels of the burnt pancakes agree with Josef Cibulka's figures.

| Puzzle | Metric | Positions | God's number | Mean distance | Seconds | Threads | Engine, memory | Files |
|---|---|---:|---:|---:|---:|---:|---|---|
TEXT
    section long 1
}

rm -f ./*-*.svg ./*-*.md long/*-*.svg long/*-*.md
text=$(index)
printf '%s\n' "$text" >README.md
