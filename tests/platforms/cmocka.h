// Stands in for cmocka where Debian has no build of it to link: under qemu, and in WebAssembly.
// The first failure ends the program.
#ifndef TEST_PLATFORMS_CMOCKA_H
#define TEST_PLATFORMS_CMOCKA_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    void (*run)(void **state);
};

// clang-format off
#define cmocka_unit_test(function) {function}
// clang-format on

static inline int run_each_test(const struct CMUnitTest *tests, size_t count)
{
    for (size_t i = 0; i < count; i++)
        tests[i].run(NULL);
    return 0;
}

#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    run_each_test(tests, sizeof(tests) / sizeof *(tests))

#define print_message printf
#define fail_msg(...)                                                                              \
    (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), exit(1))
#define skip() fail_msg("a suite that runs here may not skip")

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s is false", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_int_equal(a, b) assert_true((uint64_t)(a) == (uint64_t)(b))
#define assert_int_not_equal(a, b) assert_true((uint64_t)(a) != (uint64_t)(b))
#define assert_in_range(value, low, high)                                                          \
    assert_true((uint64_t)(value) - (uint64_t)(low) <= (uint64_t)(high) - (uint64_t)(low))
#define assert_float_equal(a, b, most)                                                             \
    assert_true(__builtin_fabs((double)(a) - (double)(b)) <= (most))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)

#endif
