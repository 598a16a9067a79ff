# The tests under AddressSanitizer and UndefinedBehaviorSanitizer, and the tool under
# ThreadSanitizer. Each builds in a directory of its own.

SANITIZER_CFLAGS := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined \
                    -fno-sanitize-recover=all

# Criterion lets a test that merely exits with an error at its very end pass, so a finding must abort.
SANITIZER_OPTIONS := ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1 \
                     UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1

SANITIZED := --no-print-directory BUILD=$(BUILD)/address CFLAGS='$(SANITIZER_CFLAGS)'

.PHONY: test-sanitize test-threads
test-sanitize:
	$(SANITIZER_OPTIONS) $(MAKE) $(SANITIZED) test
	@$(MAKE) -s $(SANITIZED) $(BUILD)/address/tests/planted/faults
	@for fault in leak overflow; do \
	    if $(SANITIZER_OPTIONS) $(BUILD)/address/tests/planted/faults --filter "planted/$$fault" \
	        >$(BUILD)/address/planted.log 2>&1; then echo "A planted $$fault passed."; exit 1; fi; \
	    grep -qE 'LeakSanitizer: detected|runtime error' $(BUILD)/address/planted.log || exit; \
	    echo "A planted $$fault failed its test, as it should."; \
	done

$(BUILD)/tests/planted/faults: $(BUILD)/tests/planted/faults.o $(BUILD)/tests/support/deadline.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcriterion -o $@

# ThreadSanitizer understands the barriers of clang's OpenMP runtime, but not those of gcc's.
test-threads:
	@$(NEED) build clang
	@$(MAKE) -s $(ON_ALL_CORES) BUILD=$(BUILD)/thread CC=clang CFLAGS='-O1 -g -fsanitize=thread' \
	    $(BUILD)/thread/godnum
	scripts/test-threads.sh $(BUILD)/thread/godnum
