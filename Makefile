VERSION = 1.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g -fno-plt

# Each MODE has a build folder of its own: `make MODE=sanitize test`.
MODE ?=
BUILD = build$(if $(MODE),/$(MODE))
FLAGS_sanitize = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FLAGS_threads = -O1 -fsanitize=thread
FLAGS_fuzz = $(FLAGS_sanitize) -fsanitize=fuzzer-no-link
STRICT = -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
         -Wcast-qual -Wwrite-strings -Wformat=2 -Wvla -Wdouble-promotion $(if $(filter strict-%,$(MODE)),-Werror)

PACKAGES = glib-2.0 gmp yaml-0.1 jansson sqlite3 libedit libzip libxml-2.0
LANGUAGE := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DFLOORDRILL_VERSION='"$(VERSION)"' -Iinclude \
            $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(PACKAGES)))
LIBRARIES := $(shell pkg-config --libs $(PACKAGES)) -lcsv -lm -pthread
COMPILE = $(CC) $(LANGUAGE) -Wall -Wextra -MMD -MP $(CPPFLAGS) $(CFLAGS) $(FLAGS_$(MODE))
LINK = $(CC) $(CFLAGS) $(FLAGS_$(MODE)) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(LDLIBS)

SOURCES := $(wildcard answers/embed.c answers/*/*.c grader/*/*.c drills/*/*.c)
TEST_SOURCES := $(sort $(shell find tests -name '*.c'))
HEADERS := $(wildcard include/*/*/*.h tests/*/*.h)
BANK = decode-floor units vram-budget context-wizard unified-memory lie-detection serving
EMBEDDED_data = $(wildcard $(patsubst %,answers/data/%.yaml,formulas engines serving models devices types mistakes))
EMBEDDED_vocabulary = answers/data/vocabulary.yaml
EMBEDDED_glossary = $(wildcard answers/data/glossary*.yaml)
EMBEDDED_page = $(wildcard drills/*/*.js drills/*/*.css)
EMBEDDED_bank = $(BANK:%=drills/bank/%.yaml)
EMBEDDED_starter = drills/author/starter.yaml
OBJECTS = $(patsubst %.c,$(BUILD)/objects/%.o,$(filter-out answers/embed.c drills/commands/main.c,$(SOURCES))) \
          $(patsubst %,$(BUILD)/embedded/%.o,data vocabulary glossary page bank starter)
SUPPORT = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/support/*.c))
TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c tests/*/*/test_*.c))
FUZZERS = $(filter-out seeds,$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_SECONDS ?= 600
NAME = floordrill-$(VERSION)

.PHONY: always all run test test-threads lint format bench compare-llama fuzzers fuzz install uninstall dist deb gradescope clean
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
	$(LINK) -lcmocka

test: all $(TESTS)
	$(BUILD)/floordrill check $(BANK) >/dev/null
	@failed=0; for test in $(TESTS); do \
	    FLOORDRILL=$(abspath $(BUILD))/floordrill G_SLICE=always-malloc $$test || failed=1; \
	done; exit $$failed

test-threads: all
	G_SLICE=always-malloc sh tests/check_threads.sh $(abspath $(BUILD))/floordrill

lint:
	sh tests/check_layers.sh
	clang-format --dry-run --Werror $(SOURCES) $(TEST_SOURCES) $(HEADERS)
	printf '%s\n' $(SOURCES) $(TEST_SOURCES) | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- $(LANGUAGE) -Itests

format:
	clang-format -i $(SOURCES) $(TEST_SOURCES) $(HEADERS)

$(BUILD)/tests/bench/bench: $(BUILD)/objects/tests/bench/class_maker.o

bench: all $(BUILD)/tests/bench/bench
	$(BUILD)/tests/bench/bench $(BUILD)/floordrill $(BUILD)/bench $(ONLY)

# Holds `fit` against llama.cpp, whose programs must be on the PATH.
compare-llama: all $(BUILD)/tests/llama/compare
	FLOORDRILL=$(abspath $(BUILD))/floordrill $(BUILD)/tests/llama/compare $(BUILD)/llama

$(BUILD)/tests/llama/compare: $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard tests/llama/*.c))

$(FUZZERS:%=$(BUILD)/tests/fuzz/%): private LDLIBS += -fsanitize=fuzzer

fuzzers:
	$(MAKE) MODE=fuzz CC=clang $(patsubst %,build/fuzz/tests/fuzz/%,$(FUZZERS) seeds)
	build/fuzz/tests/fuzz/seeds build/fuzz/corpus

fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: fuzzers
	G_SLICE=always-malloc build/fuzz/tests/fuzz/$* build/fuzz/corpus/$* -artifact_prefix=build/fuzz/$*- \
	    -max_total_time=$(FUZZ_SECONDS) -timeout=5 -max_len=4096

INSTALLED = bin/floordrill share/man/man1/floordrill.1 share/bash-completion/completions/floordrill

install: all
	install -D -m 755 $(BUILD)/floordrill "$(DESTDIR)$(PREFIX)/bin/floordrill"
	install -D -m 644 docs/floordrill.1 "$(DESTDIR)$(PREFIX)/share/man/man1/floordrill.1"
	install -D -m 644 drills/completion.bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/floordrill"
	for file in README.md $$(find docs -type f ! -name '*.1'); do \
	    install -D -m 644 "$$file" "$(DESTDIR)$(PREFIX)/share/doc/floordrill/$$file" || exit; \
	done

uninstall:
	rm -f $(INSTALLED:%="$(DESTDIR)$(PREFIX)/%")
	rm -rf "$(DESTDIR)$(PREFIX)/share/doc/floordrill"

dist:
	tar -czf $(NAME).tar.gz --sort=name --owner=0 --group=0 --transform 's,^,$(NAME)/,' \
	    Makefile README.md .ci .clang-format .clang-tidy answers debian docs drills grader include tests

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
