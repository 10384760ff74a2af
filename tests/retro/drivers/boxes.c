/* Reads cases of two frames and positions, as little-endian words, and prints a digit for each. */
#include "table.h"

#include <stdio.h>

static unsigned char bytes[12];

static int word(int index)
{
    return bytes[2 * index] + 256 * (signed char)bytes[2 * index + 1];
}

int main(void)
{
    while (fread(bytes, sizeof bytes, 1, stdin) == 1)
        putchar('0' + hbt_hit(hbt_first_frame[HBT_KIND_THING] + word(0), HBT_ROLE_BODY, word(1),
                              word(2), HBT_FRAME_THING_0 + word(3), HBT_ROLE_BODY, word(4),
                              word(5)));
    return 0;
}
