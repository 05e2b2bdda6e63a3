// The seven texture formats and the wrap modes, uploaded through VRAMCNT. One texture is rewritten in every blank.
#include "flat.h"
#include "solid.h"

// Every texture is 16 x 16 and has 512 bytes to itself in bank A.
enum { SIDE = 16, ROOM = 512 };
enum { COMPRESSED, COLORS_4, COLORS_16, COLORS_256, A3I5, A5I3, DIRECT };
// PLTT_BASE for the two palettes.
enum { RAINBOW_256 = 0, RAINBOW_8 = 32 };

static uint16_t rainbow(int angle) {
    int red = sine(angle), green = sine(angle + TURN / 3), blue = sine(angle + 2 * TURN / 3);
    return RGB(16 + red * 15 / ONE, 16 + green * 15 / ONE, 16 + blue * 15 / ONE);
}

static int rings(int x, int y) { return ((2 * x - 15) * (2 * x - 15) + (2 * y - 15) * (2 * y - 15)) / 32; }

static int texel_compressed(int x, int y) { return (x + y) % 4; }
static int texel_4_colors(int x, int y) { return (x / 4 + y / 4) % 4; }
static int texel_16_colors(int x, int y) { return rings(x, y); }
static int texel_256_colors(int x, int y) { return y * SIDE + x; }
static int texel_a3i5(int x, int y) { return x / 2 << 5 | y; }
static int texel_a5i3(int x, int y) { return (31 - 2 * rings(x, y)) << 3 | x / 2; }
static int texel_direct(int x, int y) { return RGB(2 * x, 2 * y, x > y ? 31 : 0) | (rings(x, y) ? SOLID_TEXEL : 0); }

static void upload(volatile uint16_t *target, int bits, int (*texel_at)(int x, int y)) {
    uint32_t pending = 0, filled = 0;
    for (int index = 0; index < SIDE * SIDE; index++) {
        pending |= texel_at(index % SIDE, index / SIDE) << filled;
        filled += bits;
        if (filled == 16) {
            *target++ = pending;
            pending = filled = 0;
        }
    }
}

static void upload_textures(void) {
    volatile uint16_t *texels = open_bank(BANK_A);
    upload(texels + COMPRESSED * ROOM / 2, 2, texel_compressed);
    upload(texels + COLORS_4 * ROOM / 2, 2, texel_4_colors);
    upload(texels + COLORS_16 * ROOM / 2, 4, texel_16_colors);
    upload(texels + COLORS_256 * ROOM / 2, 8, texel_256_colors);
    upload(texels + A3I5 * ROOM / 2, 8, texel_a3i5);
    upload(texels + A5I3 * ROOM / 2, 8, texel_a5i3);
    upload(texels + DIRECT * ROOM / 2, 16, texel_direct);
    close_bank(BANK_A);

    // The compressed blocks' palette words go in slot 1: a mode for each row, and a palette offset for each column.
    volatile uint16_t *blocks = open_bank(BANK_B);
    for (int block = 0; block < 16; block++)
        blocks[block] = block / 4 << 14 | block % 4;
    close_bank(BANK_B);

    volatile uint16_t *colors = open_bank(BANK_E);
    for (int index = 0; index < 256; index++)
        colors[RAINBOW_256 * 8 + index] = rainbow(index * TURN / 256);
    for (int index = 0; index < 32; index++)
        colors[RAINBOW_8 * 8 + index] = rainbow(index * TURN / 8);
    close_bank(BANK_E);
}

// Must be done between the blank and line 214, where rendering starts.
static void upload_moving_stripes(int frame) {
    volatile uint16_t *texels = open_bank(BANK_C);
    for (int index = 0; index < SIDE * SIDE; index++)
        texels[index] = SOLID_TEXEL | ((index + index / SIDE + frame) & 4 ? YELLOW : BLUE);
    close_bank(BANK_C);
}

#define IMAGE(number) TEXTURE_AT((number) * ROOM, SIZE_16, SIZE_16)

static const struct {
    const char *name;
    uint32_t image, palette, margin, mode;
} CELLS[] = {
    {"4 COLORS", IMAGE(COLORS_4) | FORMAT_4_COLORS, 2 * RAINBOW_8, 0, 0},
    {"16", IMAGE(COLORS_16) | FORMAT_16_COLORS | COLOR_0_CLEAR, RAINBOW_8, 0, 0},
    {"256", IMAGE(COLORS_256) | FORMAT_256_COLORS, RAINBOW_256, 0, 0},
    {"4X4", IMAGE(COMPRESSED) | FORMAT_COMPRESSED, RAINBOW_8, 0, 0},
    {"A3I5", IMAGE(A3I5) | FORMAT_A3I5, RAINBOW_8, 0, 0},
    {"A5I3", IMAGE(A5I3) | FORMAT_A5I3, RAINBOW_8, 0, 0},
    {"DIRECT", IMAGE(DIRECT) | FORMAT_DIRECT, 0, 0, 0},
    {"DECAL", IMAGE(DIRECT) | FORMAT_DIRECT, 0, 0, DECAL},
    {"CLAMP", IMAGE(DIRECT) | FORMAT_DIRECT, 0, 12, 0},
    {"REPEAT", IMAGE(DIRECT) | FORMAT_DIRECT | REPEAT, 0, 12, 0},
    {"MIRROR", IMAGE(DIRECT) | FORMAT_DIRECT | MIRROR, 0, 12, 0},
    {"UPLOADS", TEXTURE_AT(0x40000, SIZE_16, SIZE_16) | FORMAT_DIRECT, 0, 0, 0},
};

void main(void) {
    upload_textures();
    print_title("TEXTURES");
    for (int cell = 0; cell < COUNT(CELLS); cell++) {
        int x = 8 + cell % 4 * 64, y = 18 + cell / 4 * 58, margin = CELLS[cell].margin;
        print(x, y + 44, WHITE, CELLS[cell].name);
        fill((Rectangle){x - 4, y + 14, 48, 6}, 20, GREY, OPAQUE);
        send(COLOR, WHITE);
        send(TEXIMAGE_PARAM, CELLS[cell].image);
        send(PLTT_BASE, CELLS[cell].palette);
        Rectangle texels = {-margin, -margin, SIDE + 2 * margin, SIDE + 2 * margin};
        fill_textured((Rectangle){x, y, 40, 40}, 10, texels, OPAQUE | CELLS[cell].mode);
    }
    show_frame();
    // There is no further swap: the same polygons are drawn again from the new texels.
    for (int frame = 0;; frame++) {
        upload_moving_stripes(frame / 2);
        wait_for_blank();
    }
}
