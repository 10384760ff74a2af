// Masks, against pygame's own routines.
#include "pygame.h"
#include "support/shapes.h"
#include "support/test.h"

TEST(overlap_and_area_agree)
{
    const pygame_routines *pygame = pygame_load();
    if (!pygame) {
        SKIP("it needs pygame");
        return;
    }
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        hb_mask *ours[2];
        pygame_mask *theirs[2];
        for (int i = 0; i < 2; i++) {
            const int width = rng_int(&random, 1, 150);
            ours[i] = random_mask(&random, width, rng_int(&random, 1, 100));
            theirs[i] = pygame_mask_from(ours[i]);
        }
        for (int i = 0; i < 300; i++) {
            const int dx = rng_int(&random, -hb_mask_width(ours[1]), hb_mask_width(ours[0]));
            const int dy = rng_int(&random, -hb_mask_height(ours[1]), hb_mask_height(ours[0]));
            assert_int_equal(hb_mask_overlap(ours[0], ours[1], dx, dy),
                             pygame->overlap(theirs[0], theirs[1], dx, dy) != 0);
            assert_int_equal(hb_mask_overlap_area(ours[0], ours[1], dx, dy),
                             pygame->overlap_area(theirs[0], theirs[1], dx, dy));
        }
        for (int i = 0; i < 2; i++) {
            hb_mask_destroy(ours[i]);
            pygame->destroy(theirs[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(overlap_and_area_agree)};
    return RUN_TESTS(tests);
}
