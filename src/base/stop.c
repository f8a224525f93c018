#include "base/stop.h"

void (*volatile stop_request)(bool);
