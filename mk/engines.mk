# An engine joins the level loop's table once its source is there.
ENGINES := $(shell grep -rhoE 'struct engine (rows|ranked|hashed)_engine =' src/search | \
             sed -E 's/struct engine (.*)_engine =/-DHAVE_\U\1/')
$(BUILD)/src/search/choose.o: PROJECT_CFLAGS += $(ENGINES)
$(BUILD)/src/search/choose.o: $(wildcard src/search/*/*.c)
