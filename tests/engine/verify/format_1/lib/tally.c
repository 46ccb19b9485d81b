#include "tally.h"

int tally(const unsigned char* data, size_t size)
{
    int commas = 0;
    for (size_t at = 0; at < size; ++at) {
        if (data[at] == ',')
            ++commas;
    }
    return commas;
}
