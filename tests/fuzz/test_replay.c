// Runs the fuzz targets without libFuzzer: on the seeds, on past findings, and short of memory.
#include "files/file.h"
#include "fuzz/target.h"
#include "support/command.h"

static size_t allocations, failing_allocation;

static bool may_allocate(void)
{
    return !fuzz_is_reading || ++allocations != failing_allocation;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

static hb_status replay(const fuzz_target *target, const char *path, size_t failing, fuzz_run *run)
{
    static const char *last_path, *bytes;
    static size_t size;
    if (!last_path || strcmp(path, last_path) != 0)
        bytes = read_whole_file(path, &size);
    last_path = path;
    allocations = 0;
    failing_allocation = failing;
    return fuzz_one(target, (const uint8_t *)bytes, size, run);
}

static void for_each_seed(void (*check)(const fuzz_target *target, const char *path))
{
    static art_arena arena; // Keeps the paths until the program ends.
    for (int i = 0; fuzz_target_at(i); i++) {
        const fuzz_target *target = fuzz_target_at(i);
        const char *folder = art_format(&arena, "tests/fuzz/seeds/%s", target->name), **names;
        int count;
        CHECK_OK(art_list_folder(&arena, folder, NULL, &names, &count, NULL));
        CHECK(count > 0, "%s is empty", folder);
        for (int j = 0; j < count; j++)
            check(target, art_format(&arena, "%s/%s", folder, names[j]));
    }
}

static void check_it_loads(const fuzz_target *target, const char *path)
{
    fuzz_run run;
    CHECK(replay(target, path, 0, &run) == HB_OK, "%s: %s", path, run.error.message);
    CHECK(run.answers.size > 0, "%s was not used", path);
    art_buffer_free(&run.answers);
}

// A seed that is refused would leave the fuzzer at the reader's door.
TEST(every_seed_loads)
{
    for_each_seed(check_it_loads);
}

// Each is named after its target. Whether it loads or is refused, it must keep the promises.
TEST(past_findings_do_no_harm)
{
    static art_arena arena;
    const char **names;
    int count;
    CHECK_OK(art_list_folder(&arena, "tests/fuzz/findings", NULL, &names, &count, NULL));
    for (int i = 0; i < count; i++) {
        const fuzz_target *target =
            fuzz_find_target(art_format(&arena, "%.*s", (int)strcspn(names[i], "-"), names[i]));
        CHECK(target, "%s names no target", names[i]);
        fuzz_run run;
        replay(target, art_format(&arena, "tests/fuzz/findings/%s", names[i]), 0, &run);
        art_buffer_free(&run.answers);
    }
}

// A failed allocation is reported as one, or else it changes no answer.
static void check_short_of_memory(const fuzz_target *target, const char *path)
{
    fuzz_run plenty, run;
    CHECK_OK(replay(target, path, 0, &plenty));
    for (size_t call = allocations; call > 0; call--) {
        const hb_status status = replay(target, path, call, &run);
        CHECK(!status || status == HB_ERR_MEMORY, "%s, allocation %zu: %s", path, call,
              run.error.message);
        CHECK(status || (run.answers.size == plenty.answers.size &&
                         memcmp(run.answers.data, plenty.answers.data, run.answers.size) == 0),
              "%s, allocation %zu: the answers changed", path, call);
        art_buffer_free(&run.answers);
    }
    art_buffer_free(&plenty.answers);
}

TEST(each_allocation_may_fail)
{
    for_each_seed(check_short_of_memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_loads),
        cmocka_unit_test(past_findings_do_no_harm),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
