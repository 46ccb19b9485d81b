#include "backends/process/process.h"
