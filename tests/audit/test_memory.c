// Any allocation may fail, from reading a recipe to writing its page. The sanitizers check for
// leaks.
#include "support/buffer.h"
#include "support/test.h"

#include <hitbox/art.h>

static size_t calls, failing_call;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size)
{
    return ++calls == failing_call ? NULL : __real_malloc(size);
}

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size)
{
    return ++calls == failing_call ? NULL : __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static hb_status keep_page(void *page, const void *bytes, size_t size, hb_error *error)
{
    (void)error;
    art_put(page, bytes, size);
    return HB_OK;
}

static hb_status audit_guide(size_t failing, art_buffer *page)
{
    const char *path = "docs/hitboxes/guide.recipe.json";
    const hb_audit_options audit = {.page = "-", .role = "hit", .hurt = "hurt", .against = "shot"};
    calls = 0;
    failing_call = failing;
    hb_asset *asset;
    hb_status status = hb_asset_open(
        &path, 1, &(hb_asset_options){.print = keep_page, .context = page}, &asset, NULL);
    if (!status)
        status = hb_asset_audit(asset, &audit, NULL);
    failing_call = 0;
    hb_asset_close(asset);
    return status;
}

TEST(the_page_is_whole_or_the_failure_is_reported)
{
    art_buffer whole = {0};
    CHECK_OK(audit_guide(0, &whole));
    const size_t count = calls;
    assert_true(count > 100);
    for (size_t failing = 1; failing <= count; failing++) {
        art_buffer page = {0};
        const hb_status status = audit_guide(failing, &page);
        CHECK(status == HB_ERR_MEMORY || (!status && strcmp(page.data, whole.data) == 0),
              "allocation %zu of %zu: status %d", failing, count, status);
        art_buffer_free(&page);
    }
    art_buffer_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_whole_or_the_failure_is_reported),
    };
    return RUN_TESTS(tests);
}
