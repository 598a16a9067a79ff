# libFuzzer under ASan and UBSan: each tests/fuzz/NAME.c, from the seeds in tests/fuzz/seeds/NAME/.
#
#   make fuzz                                 every target, a minute each
#   make fuzz FUZZ=words FUZZ_SECONDS=600
#
# The corpus grows in build/fuzz/corpus/, and an input that fails is saved in build/fuzz/.

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ ?= $(FUZZERS)
FUZZ_SECONDS ?= 60
FUZZ_FLAGS ?=

# A target may call into the tool as well as the library.
$(BUILD)/tool.a: $(filter-out %/main.o,$(TOOL_OBJECTS))
	rm -f $@
	$(AR) rcs $@ $^

$(FUZZERS:%=$(BUILD)/tests/fuzz/%): %: %.o $(BUILD)/tool.a $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(LIBRARIES) $(LDLIBS) -o $@

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZ:%=fuzz-%)

fuzzers:
	@$(NEED) build clang
	@$(MAKE) -s $(ON_ALL_CORES) BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='$(SANITIZER_CFLAGS) -fsanitize=fuzzer-no-link' $(FUZZ:%=$(BUILD)/fuzz/tests/fuzz/%)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(BUILD)/fuzz/corpus/$*
	$(SANITIZER_OPTIONS) OMP_WAIT_POLICY=passive $(BUILD)/fuzz/tests/fuzz/$* \
	    -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/fuzz/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	    $(FUZZ_FLAGS) $(BUILD)/fuzz/corpus/$* $(wildcard tests/fuzz/seeds/$*)
