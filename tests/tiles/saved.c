#include "saved.h"

#include "support/test.h"
#include "tiles/changes.h"

void save_map(const hb_map *map, saved *out)
{
    CHECK_OK(hb_map_save(map, out->bytes, sizeof out->bytes, &out->size, NULL));
}

void save_changes(const hb_map *map, saved *out)
{
    hb_writer writer = {out->bytes, sizeof out->bytes, 0};
    hb_map_write_changes(map, &writer);
    CHECK(writer.size <= sizeof out->bytes, "the changes do not fit");
    out->size = (size_t)writer.size;
}

hb_status restore_changes(hb_map *map, const saved *from)
{
    hb_reader first = {.data = from->bytes, .size = from->size}, second = first;
    const hb_status status = hb_map_prepare_changes(map, &first, NULL);
    if (!status)
        hb_map_apply_changes(map, &second);
    return status;
}

void check_same(const saved *a, const saved *b)
{
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->bytes, b->bytes, a->size);
}

void check_damage_is_harmless(const saved *good)
{
    static saved bad;
    const hb_shape box = hb_box(0, 0, 16, 16);
    size_t refused = 0;
    for (size_t i = 0; i < 3 * (good->size - 8); i++) {
        hb_map *map;
        memcpy(bad.bytes, good->bytes, good->size);
        bad.size = good->size;
        bad.bytes[i / 3] ^= (unsigned char[]){1, 0x80, 0xff}[i % 3];
        assert_int_equal(hb_map_load(bad.bytes, bad.size, NULL, &map, NULL), HB_ERR_FORMAT);
        assert_int_equal(hb_map_load(good->bytes, i / 3, NULL, &map, NULL), HB_ERR_FORMAT);
        hb_write_number(&(hb_writer){bad.bytes + bad.size - 8, 8, 0},
                        hb_checksum(bad.bytes, bad.size - 8), 8);
        const hb_status status = hb_map_load(bad.bytes, bad.size, NULL, &map, NULL);
        assert_true(status == (map ? HB_OK : HB_ERR_FORMAT));
        refused += !map;
        hb_map_get_info(map);
        hb_map_find_entity(map, "nobody", NULL, 0);
        hb_map_sweep_all(map, &box, (hb_vec2){-99, -99}, (hb_vec2){200, 200}, 0, NULL, 0);
        if (map)
            save_map(map, &bad);
        hb_map_destroy(map);
    }
    assert_true(refused > good->size);
}
