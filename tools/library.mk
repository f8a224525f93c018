# Builds the standard library in build/, once for every configuration. The Makefile runs this with RUTILE set, and
# for the cross build with CROSS=arm64, which has a library of its own in build/arm64.
#
# Each C extension is built as `gem install` would: Rutile runs its extconf.rb, and make runs the result. Nothing here
# depends on the executable, so a change to the engine rebuilds nothing, and a change to a header only recompiles.

build := build$(CROSS:%=/%)
lay_out := tools/lay-out $(CROSS:%=--%)
gems := $(shell awk '/^[a-z]/ { print "build/gems/" $$1 "/ext" }' gems.lock)
sources := $(shell find $(wildcard $(gems)) -name extconf.rb -not -path '*/win32/*' -printf '%h\n')
extensions := $(sources:build/gems/%=$(build)/extensions/%/installed)
headers := $(shell find include -name '*.h')
compiler := $(shell command -v ccache) $(if $(CROSS),$(CURDIR)/tools/$(CROSS)/bin/cc,$(CC))

.DELETE_ON_ERROR:

$(build)/library.stamp: $(build)/ruby-library.stamp $(extensions)
	$(lay_out)
	touch $@

# An extconf.rb needs the part of the library that is Ruby.
$(build)/ruby-library.stamp: gems.lock tools/lib/distribution.rb tools/lib/tree.rb
	rm -rf $(build)/dev/lib/rutile $(build)/sanitize/lib/rutile
	$(lay_out)
	touch $@

$(extensions:%/installed=%/Makefile): $(build)/extensions/%/Makefile: build/gems/%/extconf.rb | $(build)/ruby-library.stamp
	echo "Configuring $*"
	mkdir -p $(@D) && find $(@D) -maxdepth 1 -type f -delete # A folder here may be another extension's.
	cd $(@D) && RUBYOPT= RUBYLIB= "$(CURDIR)/$(RUTILE)" --disable-gems "$(CURDIR)/$<" >log 2>&1 || { cat log; false; }

# After a failure it is configured again, since what extconf.rb found may no longer be true.
$(extensions): $(build)/extensions/%/installed: $(build)/extensions/%/Makefile $(headers)
	echo "Compiling $*"
	rm -rf $@ && mkdir $@
	$(MAKE) -C $(@D) install CC="$(compiler)" sitearchdir=installed sitelibdir=installed >$(@D)/log 2>&1 || \
	  { cat $(@D)/log; rm -rf $@ $<; false; }
	touch $@
