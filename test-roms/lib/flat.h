// Drawing in screen pixels: rectangles, text, and pass or fail marks. All of it is 3D polygons.
#pragma once
#include "gx.h"

enum { GLYPH_ADVANCE = 6, TEXT_DEPTH = 1 };

// Makes vertices screen pixels from the top left. Each unit of z is 0x200 of depth, and 1 is the nearest.
void use_pixels(void);

typedef struct {
    int x, y, width, height;
} Rectangle;

void fill(Rectangle area, int depth, uint16_t color, uint32_t attributes);
// Stretches `texels` of the current texture over `area`.
void fill_textured(Rectangle area, int depth, Rectangle texels, uint32_t attributes);

// Capitals, digits and punctuation. The font takes the last 16 KiB of bank B.
void print(int x, int y, uint16_t color, const char *text);
void print_number(int x, int y, uint16_t color, uint32_t number);
// Switches to pixels, and prints a line at the top of the screen.
void print_title(const char *title);

// Notes whether `actual` is `expected`.
void check(const char *name, int actual, int expected);
// Lists the checks, with the actual value of any that failed, under a bar that is green only if all passed.
void print_checks(const char *title);
