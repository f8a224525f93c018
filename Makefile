# The commands of everyday work. CMakeLists.txt describes the build itself.
#
#   make               build/bin/rutile, with its library and tools
#   make JEMALLOC=ON   the same, linked with jemalloc (docs/malloc-stats.md)
#   make dev           build/dev/bin/rutile: quick to build, with assertions
#   make sanitize      build/sanitize/bin/rutile: under ASan and UBSan
#   make dev-engine    only that executable, without the library; also release-engine and sanitize-engine
#   make arm64         build/arm64/bin/rutile: cross-compiled, and started under qemu
#   make install       into PREFIX=, below DESTDIR= if that is given (docs/installing.md)
#   make package       the same tree as a tarball in build/
#   make run           the ray tracer, with the JIT and without
#   make test          the tests; `make test-all` does not sample in the slow modes (docs/testing.md)
#   make race          the JIT's tests under ThreadSanitizer, with build/race/bin/rutile
#   make fuzz          libFuzzer on the parsers, for DURATION= seconds each; TARGETS= chooses some
#   make test-arm64    the tests, on that cross build; `make test ARM64=ON` adds a sample of them to the rest
#   make spec          ruby/spec, given SPEC= and MSPEC=; `make spec-record` updates what must pass
#   make bench         Rutile beside the CRuby at RUBY= (docs/benchmarks.md)
#   make bench-core    the same for the methods of the core classes
#   make bench-library and for JSON, YAML and other parts of the standard library
#   make lint          the linters
#
# Only run and the test targets install system packages.

WERROR ?= $(if $(CI),ON,OFF)
JEMALLOC ?= OFF
JOBS ?= $(shell nproc)
RUBY ?= ruby
PREFIX ?= /usr/local
DURATION ?= 60

folder_release = build
folder_dev = build/dev
folder_sanitize = build/sanitize
folder_race = build/race
folder_fuzz = build/fuzz
folder_arm64 = build/arm64
with_arm64 = $(if $(filter ON,$(ARM64)),arm64)
settings_arm64 = -DCMAKE_TOOLCHAIN_FILE=tools/arm64/toolchain.cmake

.PHONY: release dev sanitize release-engine dev-engine sanitize-engine gems packages install package
.PHONY: arm64 arm64-engine arm64-system race race-engine
.PHONY: run test test-all test-arm64 fuzz fuzz-engine spec spec-record bench bench-core bench-library lint clean
.NOTPARALLEL:

release dev sanitize arm64: %: %-engine
	@$(MAKE) --silent --no-print-directory --jobs=$(JOBS) --file=tools/library.mk RUTILE=$(folder_$@)/bin/rutile \
	  CROSS=$(filter arm64,$@)

arm64-engine: arm64-system
release-engine dev-engine sanitize-engine race-engine fuzz-engine arm64-engine: %-engine: gems
	@grep -qs '^RUTILE_WERROR:BOOL=$(WERROR)$$' $(folder_$*)/CMakeCache.txt && \
	  grep -qs '^RUTILE_JEMALLOC:BOOL=$(JEMALLOC)$$' $(folder_$*)/CMakeCache.txt && test -f $(folder_$*)/build.ninja || \
	  cmake -S . -B $(folder_$*) -G Ninja --log-level=WARNING $(or $(settings_$*),-DRUTILE_CONFIG=$*) \
	    -DRUTILE_WERROR=$(WERROR) -DRUTILE_JEMALLOC=$(JEMALLOC)
	@ninja -C $(folder_$*) -j $(JOBS)

gems:
	@tools/system-packages check build
	@tools/fetch-gems gems.lock build/gems

arm64-system:
	@tools/system-packages check arm64
	@tools/arm64/fetch-system build/arm64

packages:
	@tools/system-packages install build $(if $(filter test%,$(MAKECMDGOALS)),test) \
	  $(if $(filter test-arm64,$(MAKECMDGOALS)),arm64,$(with_arm64))

# A shell expands a leading ~ in PREFIX=~/x only if it is bash or ksh.
install: release
	@tools/lay-out "$(DESTDIR)$(PREFIX:~/%=$(HOME)/%)"
	@echo "Installed $(DESTDIR)$(PREFIX)/bin/rutile"

package: release
	@name=$$(build/bin/rutile -e 'print "rutile-#{Rutile::VERSION}-#{RUBY_PLATFORM}"') && \
	  rm -rf build/package && tools/lay-out build/package/$$name && \
	  tar -C build/package --owner=0 --group=0 --sort=name -czf build/$$name.tar.gz $$name && \
	  rm -rf build/package && echo "Made build/$$name.tar.gz"

run: packages release
	@tools/demo

test: packages release sanitize $(with_arm64)
	@tools/test --jobs=$(JOBS) --sample=4 $(with_arm64:%=--with-%)

test-all: packages release sanitize
	@tools/test --jobs=$(JOBS)

fuzz-engine: export CC = clang
fuzz:
	@tools/system-packages check fuzz
	@$(MAKE) --no-print-directory fuzz-engine
	@tools/fuzz --jobs=$(JOBS) --seconds=$(DURATION) $(TARGETS)

test-arm64: packages arm64
	@tools/test --jobs=$(JOBS) --modes=arm64,arm64-interpreter,arm64-jit-cc

# The sanitizer holds a signal back until the next library call, and cannot follow the `clone` that starts a C compiler.
unfit_for_race = %_test.rb test/jit/polls.rb $(shell grep -l -e --jit-cc test/jit/*.rb)
race: release race-engine
	@TSAN_OPTIONS=die_after_fork=0 tools/test --jobs=$(JOBS) --rutile=$(folder_race)/bin/rutile --modes=default \
	  --flags=--jit-call-threshold=3 $(filter-out $(unfit_for_race),$(wildcard test/jit/*.rb test/cases/*.rb))

spec spec-record: release
	@tools/system-packages check spec
	@tools/spec --jobs=$(JOBS) --spec="$(SPEC)" --mspec="$(MSPEC)" $(if $(filter spec-record,$@),--record) $(DIRS)

bench: release
	@tools/bench --ruby="$(RUBY)" $(if $(RUBY_BENCH),--ruby-bench="$(RUBY_BENCH)") \
	  $(if $(OPTCARROT),--optcarrot="$(OPTCARROT)") $(ARGS)

bench-core: release
	@tools/bench-core --ruby="$(RUBY)" $(ARGS)

bench-library: release
	@tools/bench-core --library --ruby="$(RUBY)" $(ARGS)

lint: release
	@tools/lint

clean:
	rm -rf build
