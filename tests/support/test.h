// What every test program includes.
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/compiler.h"

#include <hitbox/hitbox.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

// Ends the test with a message unless `condition` holds. Unlike cmocka's assertions, analysers can
// see that it does not return.
#define CHECK(condition, ...)                                                                      \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define CHECK_OK(call)                                                                             \
    do {                                                                                           \
        const hb_status checked_status = (call);                                                   \
        CHECK(checked_status == HB_OK, "%s returned %d", #call, checked_status);                   \
    } while (0)

#define CHECK_CONTAINS(text, part)                                                                 \
    CHECK(strstr(text, part), "expected \"%s\" in \"%s\"", part, text)

enum { TEST_SKIPPED = 77 };

// False, with a message, when HITBOX_ISA names a kernel set that this CPU lacks.
bool test_kernel_set_is_available(void);

// cmocka counts a skip as a pass. Here a program in which any test skips, and none fails, is
// skipped.
void test_note_skip(const char *format, ...) HB_PRINTF(1, 2);
int test_exit_status(int failures);

#ifdef CMOCKA_H_
#define SKIP(...) (test_note_skip(__VA_ARGS__), _skip(__FILE__, __LINE__))
#undef skip
#define skip() SKIP("%s:%d lacks what it needs", __FILE__, __LINE__)
#else
#define SKIP(...) skip()
#endif

#define RUN_TESTS(tests)                                                                           \
    (test_kernel_set_is_available() ? test_exit_status(cmocka_run_group_tests(tests, NULL, NULL))  \
                                    : TEST_SKIPPED)

// The absolute path of a file or folder among the samples, in a buffer that the next call reuses.
// Skips the running test when it is not there.
const char *test_sample_path(const char *name);

#endif
