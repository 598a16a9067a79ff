# godnum-mpi: the tool's `count` over MPI. Nothing else needs MPI.
#
#   make mpi         builds build/godnum-mpi
#   make test-mpi    runs it on 1 to 4 ranks of this machine

MPICC ?= mpicc
MPI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter src/mpi/%,$(SOURCES)))
# Open MPI's wrapper takes the compiler from the environment.
MPI_COMPILER = OMPI_CC='$(CC)' $(MPICC)

$(MPI_OBJECTS): $(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(MPI_COMPILER) $(PROJECT_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/godnum-mpi: $(MPI_OBJECTS) $(filter-out %/main.o,$(TOOL_OBJECTS)) $(BUILD)/internal.a
	$(MPI_COMPILER) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(LDLIBS) -o $@

.PHONY: mpi test-mpi
mpi:
	@$(NEED) build mpi
	@$(MAKE) -s $(ON_ALL_CORES) $(BUILD)/godnum $(BUILD)/godnum-mpi

test-mpi: mpi
	tests/mpi/ranks.sh $(BUILD)
