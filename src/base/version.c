#include <hitbox/base.h>

const char *hb_version(void)
{
    return HB_VERSION;
}
