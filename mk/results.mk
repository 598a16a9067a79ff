# The tables and charts in results/.
#
#   make results          counts results/quick.jobs afresh, and then does as results-index
#   make results-long     counts what is missing of results/long/long.jobs, and the same
#   make results-index    redraws the charts, tables and index from the results that are saved

RESULTS_FLAGS ?=

.PHONY: results results-long results-index

results: $(BUILD)/godnum
	rm -rf $(BUILD)/results
	$< batch results/quick.jobs --output-dir $(BUILD)/results $(RESULTS_FLAGS)
	rm -f results/*.json
	cp $(BUILD)/results/* results/
	scripts/index-results.sh $< results

results-long: $(BUILD)/godnum
	$< batch results/long/long.jobs --output-dir results/long $(RESULTS_FLAGS)
	scripts/index-results.sh $< results

results-index: $(BUILD)/godnum
	scripts/index-results.sh $< results
