VERSION = 1.2.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g -fno-plt

# Each MODE has a build folder of its own: `make MODE=sanitize test`.
MODE ?=
BUILD = build$(if $(MODE),/$(MODE))
FLAGS_sanitize = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FLAGS_threads = -O1 -fsanitize=thread
FLAGS_fuzz = $(FLAGS_sanitize) -fsanitize=fuzzer-no-link
STRICT = -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
         -Wcast-qual -Wwrite-strings -Wformat=2 -Wvla -Wdouble-promotion \
         -Wno-enum-float-conversion -Wno-enum-enum-conversion $(if $(filter strict-%,$(MODE)),-Werror)

PACKAGES = glib-2.0 gmp yaml-0.1 jansson sqlite3 libedit libzip libxml-2.0
# Homebrew keeps its libraries where the compiler does not look, and some out of pkg-config's sight.
ifeq ($(shell uname),Darwin)
BREW := $(shell brew --prefix)
PKG_CONFIG ?= PKG_CONFIG_PATH=$(subst config ,config:,$(patsubst %,$(BREW)/opt/%/lib/pkgconfig,libedit libxml2 sqlite)) pkg-config
endif
PKG_CONFIG ?= pkg-config
# Only POSIX, and only what GLib 2.68 has: anything else is an error or a warning.
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -DFLOORDRILL_VERSION='"$(VERSION)"' -Iinclude \
            -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68 \
            $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(PACKAGES)) $(BREW:%=-I%/include))
LIBRARIES := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) $(BREW:%=-L%/lib) -lcsv -lm -pthread
COMPILE = $(CC) $(LANGUAGE) -Wall -Wextra -MMD -MP $(CPPFLAGS) $(CFLAGS) $(FLAGS_$(MODE))
LINK = $(CC) $(CFLAGS) $(FLAGS_$(MODE)) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(LDLIBS)

SOURCES := $(wildcard answers/embed.c answers/*/*.c grader/*/*.c drills/*/*.c)
TEST_SOURCES := $(sort $(shell find tests -name '*.c'))
HEADERS := $(wildcard include/*/*/*.h tests/*/*.h)
BANK = decode-floor units vram-budget context-wizard unified-memory lie-detection serving
EMBEDDED_data = $(wildcard $(patsubst %,answers/data/%.yaml,formulas engines serving models devices types catalogue mistakes))
EMBEDDED_vocabulary = answers/data/vocabulary.yaml
EMBEDDED_weights = answers/data/weights.yaml
EMBEDDED_glossary = $(wildcard answers/data/glossary*.yaml)
EMBEDDED_page = $(wildcard drills/*/*.js drills/*/*.css grader/*/*.js grader/*/*.css grader/*/*/*.parts)
EMBEDDED_bank = $(BANK:%=drills/bank/%.yaml)
EMBEDDED_starter = drills/author/starter.yaml
OBJECTS = $(patsubst %.c,$(BUILD)/objects/%.o,$(filter-out answers/embed.c drills/commands/main.c,$(SOURCES))) \
          $(patsubst %,$(BUILD)/embedded/%.o,data vocabulary weights glossary page bank starter)
SUPPORT = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/support/*.c))
TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c tests/*/*/test_*.c))
FUZZERS = $(filter-out seeds,$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_SECONDS ?= 600
ZIG ?= zig
PUPPETEER = puppeteer-core@24.43.1
NAME = floordrill-$(VERSION)

.PHONY: always all run test test-threads test-pages check-macos objects lint format weights bench compare-llama fuzzers fuzz install uninstall dist deb gradescope clean
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

all: $(BUILD)/floordrill

run: all
	@$(BUILD)/floordrill

$(BUILD)/floordrill: $(BUILD)/objects/drills/commands/main.o $(OBJECTS)
	$(LINK)

$(BUILD)/objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(if $(filter tests/%,$<),-Itests,$(STRICT)) -c -o $@ $<

# Rewritten only when the list of files changes, so that such a change embeds them again.
$(BUILD)/embedded/%.list: always
	@mkdir -p $(@D)
	@echo $(EMBEDDED_$*) | cmp -s - $@ || echo $(EMBEDDED_$*) >$@

$(BUILD)/embed: $(patsubst %.c,$(BUILD)/objects/%.o,answers/embed.c $(wildcard answers/base/*.c))
	$(LINK)

$(BUILD)/embedded/%.c: $(BUILD)/embed $(BUILD)/embedded/%.list $$(EMBEDDED_$$*)
	$< embedded_$* $(EMBEDDED_$*) >$@

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c
	$(COMPILE) -c -o $@ $<

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(SUPPORT) $(OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(TEST_LIBRARIES)

test: all $(TESTS)
	$(BUILD)/floordrill check $(BANK) >/dev/null
	@failed=0; for test in $(TESTS); do \
	    FLOORDRILL=$(abspath $(BUILD))/floordrill G_SLICE=always-malloc $$test || failed=1; \
	done; exit $$failed

test-threads: all
	G_SLICE=always-malloc sh tests/check_threads.sh $(abspath $(BUILD))/floordrill

# Tries the pages in Chromium and Firefox. ONLY is a pattern for the tests' names.
test-pages: all build/$(PUPPETEER)
	PATH="$(abspath $(BUILD)):$$PATH" NODE_PATH=build/$(PUPPETEER)/node_modules ONLY="$(ONLY)" node tests/browser/run.js

build/$(PUPPETEER):
	npm install --prefix $@.new --ignore-scripts --no-audit --no-fund --loglevel=error $(PUPPETEER)
	mv $@.new $@

objects: $(patsubst %.c,$(BUILD)/objects/%.o,$(SOURCES) $(TEST_SOURCES))

# Compiles every source file against macOS's own headers, which zig has. Nothing is linked or run.
check-macos:
	sh tests/macos_headers.sh build/strict-macos/headers
	$(MAKE) MODE=strict-macos CC="$(ZIG) cc -target aarch64-macos -isystem build/strict-macos/headers" CFLAGS=-O0 objects

lint:
	sh tests/check_layers.sh
	clang-format --dry-run --Werror $(SOURCES) $(TEST_SOURCES) $(HEADERS)
	printf '%s\n' $(SOURCES) $(TEST_SOURCES) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I {} clang-tidy --quiet {} -- $(LANGUAGE) -Itests

format:
	clang-format -i $(SOURCES) $(TEST_SOURCES) $(HEADERS)

# Fits the reader's weights to the labelled answers, and prints cross-validated figures.
weights: $(BUILD)/tests/weights/fit
	$< answers/data/weights.yaml tests/cases/answers.csv $(wildcard tests/cases/labelled/*.csv)

$(BUILD)/tests/bench/bench: $(BUILD)/objects/tests/bench/class_maker.o

bench: all $(BUILD)/tests/bench/bench
	$(BUILD)/tests/bench/bench $(BUILD)/floordrill $(BUILD)/bench $(ONLY)

# Holds `fit` against llama.cpp, whose programs must be on the PATH. MODELS picks some by name.
compare-llama: all $(BUILD)/tests/llama/compare
	FLOORDRILL=$(abspath $(BUILD))/floordrill $(BUILD)/tests/llama/compare $(BUILD)/llama $(MODELS)

$(BUILD)/tests/llama/compare: $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/llama/*.c))

$(FUZZERS:%=$(BUILD)/tests/fuzz/%): TEST_LIBRARIES = -fsanitize=fuzzer

fuzzers:
	$(MAKE) MODE=fuzz CC=clang $(patsubst %,build/fuzz/tests/fuzz/%,$(FUZZERS) seeds)
	build/fuzz/tests/fuzz/seeds build/fuzz/corpus

fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: fuzzers
	G_SLICE=always-malloc build/fuzz/tests/fuzz/$* build/fuzz/corpus/$* -artifact_prefix=build/fuzz/$*- \
	    -max_total_time=$(FUZZ_SECONDS) -timeout=5 -max_len=4096

INSTALLED = bin/floordrill share/man/man1/floordrill.1 share/bash-completion/completions/floordrill

# $(call put,MODE,FILE,PATH) installs a file at a path under the prefix.
put = umask 022 && mkdir -p "$$(dirname "$(DESTDIR)$(PREFIX)/$3")" && install -m $1 "$2" "$(DESTDIR)$(PREFIX)/$3"

install: all
	$(call put,755,$(BUILD)/floordrill,bin/floordrill)
	$(call put,644,docs/floordrill.1,share/man/man1/floordrill.1)
	$(call put,644,drills/completion.bash,share/bash-completion/completions/floordrill)
	for file in README.md $$(find docs -type f ! -name '*.1'); do \
	    $(call put,644,$$file,share/doc/floordrill/$$file) || exit; \
	done

uninstall:
	rm -f $(INSTALLED:%="$(DESTDIR)$(PREFIX)/%")
	rm -rf "$(DESTDIR)$(PREFIX)/share/doc/floordrill"

dist:
	rm -rf build/dist && mkdir -p build/dist/$(NAME)
	cp -Rp Makefile README.md .ci .clang-format .clang-tidy answers debian docs drills grader include tests build/dist/$(NAME)
	cd build/dist && tar -czf ../../$(NAME).tar.gz $(NAME)
	rm -rf build/dist

# A Debian package, in build/. It needs debhelper.
deb: dist
	rm -rf build/deb && mkdir -p build/deb && tar -xzf $(NAME).tar.gz -C build/deb && rm $(NAME).tar.gz
	printf '%s\n\n  %s\n\n -- %s  %s\n' 'floordrill ($(VERSION)) unstable; urgency=medium' '* See docs/changelog.md.' \
	    "$$(sed -n 's/^Maintainer: //p' debian/control)" "$$(date -R)" >build/deb/$(NAME)/debian/changelog
	cd build/deb/$(NAME) && env -u MAKEFLAGS dpkg-buildpackage --build=binary --no-sign
	mv build/deb/floordrill_$(VERSION)_*.deb build/ && rm -rf build/deb

# An autograder to upload. FILES are more to pack: your drill, and an `options` file.
gradescope: dist
	mkdir -p build && rm -f build/autograder.zip
	zip -j build/autograder.zip $(NAME).tar.gz grader/gradescope/* $(FILES)

clean:
	rm -rf build $(NAME).tar.gz

-include $(patsubst %.c,$(BUILD)/objects/%.d,$(SOURCES) $(TEST_SOURCES))
