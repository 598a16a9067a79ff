# Installing, uninstalling and the source tarball.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
INSTALL ?= install

HEADERS := $(patsubst include/%,%,$(sort $(shell find include -name '*.h')))

# Each is quoted for the shell, since a prefix may hold blanks.
INSTALLED_TOOL = "$(DESTDIR)$(BINDIR)/godnum"
INSTALLED_MPI_TOOL = "$(DESTDIR)$(BINDIR)/godnum-mpi"
INSTALLED_INCLUDE = "$(DESTDIR)$(INCLUDEDIR)"
INSTALLED_LIB = "$(DESTDIR)$(LIBDIR)"
INSTALLED_MANUAL = "$(DESTDIR)$(MANDIR)/man1/godnum.1"
INSTALLED_BASH = "$(DESTDIR)$(DATADIR)/bash-completion/completions/godnum"
INSTALLED_ZSH = "$(DESTDIR)$(DATADIR)/zsh/site-functions/_godnum"

# The loader finds a new library in the system's directories only once its cache is renewed.
RENEW_CACHE = $(if $(DESTDIR),,if [ "$$(id -u)" = 0 ] && [ -z "$(filter-out /usr /usr/local,$(PREFIX))" ]; then ldconfig || true; fi)

.PHONY: install uninstall dist
install: all $(wildcard $(BUILD)/godnum-mpi)
	$(INSTALL) -D -m 755 $(BUILD)/godnum $(INSTALLED_TOOL)
	$(if $(wildcard $(BUILD)/godnum-mpi),$(INSTALL) -m 755 $(BUILD)/godnum-mpi $(INSTALLED_MPI_TOOL))
	for header in $(HEADERS); do \
	    $(INSTALL) -D -m 644 include/$$header $(INSTALLED_INCLUDE)/$$header || exit; done
	$(INSTALL) -d $(INSTALLED_LIB)/pkgconfig
	$(INSTALL) -m 644 $(BUILD)/libgodnum.a $(INSTALLED_LIB)
	$(INSTALL) -m 755 $(BUILD)/$(SHARED_LIBRARY) $(INSTALLED_LIB)
	ln -sf $(SHARED_LIBRARY) $(INSTALLED_LIB)/$(SONAME)
	ln -sf $(SONAME) $(INSTALLED_LIB)/libgodnum.so
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@LIBDIR@|$(LIBDIR)|' \
	    -e '/^[a-z]*=/s/ /\\ /g; s|@VERSION@|$(VERSION)|; s|@LIBRARIES@|$(LIBRARIES)|' \
	    mk/godnum.pc.in >$(INSTALLED_LIB)/pkgconfig/godnum.pc
	chmod 644 $(INSTALLED_LIB)/pkgconfig/godnum.pc
	$(INSTALL) -D -m 644 docs/godnum.1 $(INSTALLED_MANUAL)
	$(INSTALL) -D -m 644 scripts/completion/godnum.bash $(INSTALLED_BASH)
	$(INSTALL) -D -m 644 scripts/completion/_godnum $(INSTALLED_ZSH)
	@$(RENEW_CACHE)

uninstall:
	rm -f $(INSTALLED_TOOL) $(INSTALLED_MPI_TOOL) $(INSTALLED_MANUAL) $(INSTALLED_BASH) $(INSTALLED_ZSH)
	rm -f $(addprefix $(INSTALLED_INCLUDE)/,$(HEADERS))
	rm -f $(addprefix $(INSTALLED_LIB)/,libgodnum.a libgodnum.so $(SONAME) $(SHARED_LIBRARY) \
	    pkgconfig/godnum.pc)
	@$(RENEW_CACHE)

TARBALL ?= godnum-$(VERSION).tar.gz
LIST_SOURCES = $(if $(wildcard .git),git ls-files -z,\
                 find * .[!.]* \( -path 'build*' -o -name '*.tar.gz' \) -prune -o -type f -print0)

dist:
	$(LIST_SOURCES) | tar --create --gzip --file "$(TARBALL)" --owner=0 --group=0 \
	    --transform 's,^,godnum-$(VERSION)/,S' --null --files-from -

.PHONY: test-install
test-install:
	@$(NEED) build test clang
	scripts/test-install.sh
