# The commands of everyday work. CMakeLists.txt describes the build itself.

WERROR ?= $(if $(CI),ON,OFF)
JOBS ?= $(shell nproc)

folder_release = build
folder_dev = build/dev
folder_sanitize = build/sanitize

.PHONY: release dev sanitize gems clean
.NOTPARALLEL:

release dev sanitize: gems
	@grep -qs '^RUTILE_WERROR:BOOL=$(WERROR)$$' $(folder_$@)/CMakeCache.txt && test -f $(folder_$@)/build.ninja || \
	  cmake -S . -B $(folder_$@) -G Ninja --log-level=WARNING -DRUTILE_CONFIG=$@ -DRUTILE_WERROR=$(WERROR)
	@ninja -C $(folder_$@) -j $(JOBS)

gems:
	@tools/system-packages check build
	@tools/fetch-gems gems.lock build/gems

clean:
	rm -rf build
