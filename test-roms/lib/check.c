// Pass and fail marks.
#include "flat.h"

static struct {
    const char *name;
    int actual;
    bool passed;
} checks[16];
static int count;

void check(const char *name, int actual, int expected) {
    checks[count].name = name;
    checks[count].actual = actual;
    checks[count++].passed = actual == expected;
}

void print_checks(const char *title) {
    print_title(title);
    bool all_passed = count > 0;
    for (int index = 0, y = 17; index < count; index++, y += 9) {
        bool passed = checks[index].passed;
        print(4, y, passed ? GREEN : RED, passed ? "PASS" : "FAIL");
        print(34, y, WHITE, checks[index].name);
        if (!passed)
            print_number(214, y, RED, checks[index].actual);
        all_passed &= passed;
    }
    print(228, 3, WHITE, all_passed ? "PASS" : "FAIL");
    fill((Rectangle){0, 0, SCREEN_WIDTH, 13}, TEXT_DEPTH + 1, all_passed ? RGB(0, 16, 0) : RGB(24, 0, 0), OPAQUE);
}
