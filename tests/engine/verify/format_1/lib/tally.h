#include <stddef.h>

int tally(const unsigned char* data, size_t size);
