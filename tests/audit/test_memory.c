// Any allocation may fail, from reading a recipe to writing its page. The sanitizers check for
// leaks.
#include "inspect/audit/audit.h"
#include "support/test.h"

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

static hb_status audit_guide(size_t failing, art_buffer *page)
{
    const char *path = "docs/hitboxes/guide.recipe.json";
    art_audit audit = {.keep_pictures = true, .role = "hit", .hurt = "hurt"};
    calls = 0;
    failing_call = failing;
    hb_status status = art_audit_paths(&audit, &path, 1, &(art_options){0}, NULL);
    if (!status)
        status =
            art_audit_against(&audit, &audit.kinds[hb_table_find_kind(audit.table, "shot")], NULL);
    if (!status)
        status = art_audit_print_page(&audit, page, NULL);
    failing_call = 0;
    art_audit_free(&audit);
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
