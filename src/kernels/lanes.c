#include "kernels/lanes.h"

#if HB_X86
// Goes down from the top bit. Each that is set pushes the higher ones up a byte.
#define WITH_BIT(places, bit) ((places) << 8 | (bit))
#define PLACES_1(places) places, WITH_BIT(places, 0)
#define PLACES_2(places) PLACES_1(places), PLACES_1(WITH_BIT(places, 1))
#define PLACES_3(places) PLACES_2(places), PLACES_2(WITH_BIT(places, 2))
#define PLACES_4(places) PLACES_3(places), PLACES_3(WITH_BIT(places, 3))
#define PLACES_5(places) PLACES_4(places), PLACES_4(WITH_BIT(places, 4))
#define PLACES_6(places) PLACES_5(places), PLACES_5(WITH_BIT(places, 5))
#define PLACES_7(places) PLACES_6(places), PLACES_6(WITH_BIT(places, 6))
const uint64_t hb_bit_places[256] = {PLACES_7(UINT64_C(0)), PLACES_7(UINT64_C(7))};
#endif
