/* Extensions include this by name. All that they expect of it is in ruby/ruby.h. */
#include "ruby/ruby.h"
