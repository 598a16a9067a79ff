# Benchmarks, beside twsearch if TWSEARCH gives its path.
#
#   make bench TWSEARCH=/path/to/twsearch
#   make bench ONLY='pocket-qtm pancake-13' REPEATS=5
#   make bench ONLY=all                       also the lines that take minutes each
#
# On six-edges twsearch takes some minutes, and several GiB.

ONLY ?=

$(BUILD)/bench/bench: $(patsubst %.c,$(BUILD)/%.o,$(wildcard bench/*.c))
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

.PHONY: bench
bench:
	@$(NEED) build
	@$(MAKE) -s $(ON_ALL_CORES) $(BUILD)/godnum $(BUILD)/bench/bench
	@mkdir -p build/scratch
	@$(BUILD)/bench/bench $(BUILD)/godnum $(ONLY)
