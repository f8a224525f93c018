/* Another name for ruby/onigmo.h. */
#include "ruby/onigmo.h"
