// Behaviour that has been reported from consoles but for which there is no capture. Each question paints a swatch:
// blue if the machine follows nitrogx's rule, yellow if it follows the report. ../README.md explains every one.
//
// The polygons of one question share their top and bottom rows, so that Y-sorting cannot reorder them.
#include "flat.h"

enum { OURS = BLUE, REPORTED = YELLOW };
enum { LEFT = 176, WIDTH = 32, HEIGHT = 10, ROW_PITCH = 12 };
enum { NEAR = 10, MIDDLE = 20, FAR = 30, FARTHEST = 40 };
enum { ALPHA_REFERENCE = 4, NEARLY_OPAQUE = ALPHA(30), AFTER_BLANK_ENTRY = 31, WHILE_DRAWING_ENTRY = 15 };

static Rectangle swatch(int y) { return (Rectangle){LEFT, y, WIDTH, HEIGHT}; }
// Where a shadow question draws a white square that needs shadows to work, whatever its answer.
static Rectangle control(int y) { return (Rectangle){LEFT - 14, y, 10, HEIGHT}; }
static Rectangle both(int y) { return (Rectangle){LEFT - 14, y, WIDTH + 14, HEIGHT}; }

// Bank A holds these 8 x 8 textures, whose rows 0, 1 and 2 are used.
enum {
    PATTERNS = TEXTURE_AT(0, SIZE_8, SIZE_8) | FORMAT_DIRECT,
    FAINT = TEXTURE_AT(128, SIZE_8, SIZE_8) | FORMAT_A5I3
};

static void upload_textures(void) {
    static const uint16_t ROWS[3][8] = {{REPORTED, OURS}, {OURS}, {BLACK, BLACK, OURS, REPORTED, BLACK, BLACK}};
    volatile uint16_t *texels = open_bank(BANK_A);
    for (int index = 0; index < 24; index++)
        texels[index] = ROWS[index / 8][index % 8] | SOLID_TEXEL;
    for (int index = 0; index < 32; index++)
        texels[64 + index] = (30 << 3) * 0x0101; // colour 0, alpha 30
    close_bank(BANK_A);
    open_bank(BANK_E)[0] = REPORTED;
    close_bank(BANK_E);
}

static void use_texture(uint32_t image) {
    send(COLOR, WHITE);
    send(TEXIMAGE_PARAM, image);
    send(PLTT_BASE, 0);
}

// A ramp of 0x400 over 171 pixels meets a flat polygon at 0x200. It does so at pixel 86 by nitrogx's formula, and at
// pixel 128 by the reported one, which rounds its step down from 6 to 4. The swatch is a window between the two.
static void z_interpolation(int y) {
    enum { START = LEFT - 91, END = START + 171 };
    fill((Rectangle){START, y, LEFT - START, HEIGHT}, NEAR, NIGHT, OPAQUE);
    fill((Rectangle){LEFT + WIDTH, y, END - LEFT - WIDTH, HEIGHT}, NEAR, NIGHT, OPAQUE);
    fill((Rectangle){START, y, END - START, HEIGHT}, MIDDLE + 1, OURS, OPAQUE);
    send(COLOR, REPORTED);
    vertex(START, y, MIDDLE);
    vertex(START, y + HEIGHT, MIDDLE);
    vertex(END, y + HEIGHT, MIDDLE + 2);
    vertex(END, y, MIDDLE + 2);
}

// This frame's swap asks for manual order and the one before for Y-sorting, which draws the shorter quad first.
static void sort_bit(int y) {
    fill(swatch(y), MIDDLE, REPORTED, NEARLY_OPAQUE | ID(1));
    fill((Rectangle){LEFT, y, WIDTH, HEIGHT - 1}, MIDDLE, OURS, NEARLY_OPAQUE | ID(2));
    fill((Rectangle){LEFT, y + HEIGHT - 1, WIDTH, 1}, NEAR, NIGHT, OPAQUE);
}

static void mask(Rectangle area, uint32_t alpha) { fill(area, FARTHEST, BLACK, SHADOW | alpha | ID(0)); }

static void backdrop(int y, uint16_t color) {
    fill(swatch(y), FAR, color, OPAQUE);
    fill(control(y), FAR, NIGHT, OPAQUE);
}

static void cast_shadows(int y, uint16_t color, uint32_t alpha) {
    fill(swatch(y), NEAR, color, SHADOW | alpha | ID(1));
    fill(control(y), NEAR, WHITE, SHADOW | alpha | ID(1));
}

// An ordinary polygon comes between two masks. Does the second mask clear what the first marked?
static void stencil_clear(int y) {
    backdrop(y, OURS);
    mask(swatch(y), NEARLY_OPAQUE);
    fill(control(y), MIDDLE, NIGHT, NEARLY_OPAQUE | ID(2));
    mask(control(y), NEARLY_OPAQUE);
    cast_shadows(y, REPORTED, NEARLY_OPAQUE);
}

static void mask_alpha_test(int y) {
    backdrop(y, OURS);
    mask(swatch(y), ALPHA(ALPHA_REFERENCE - 1));
    mask(control(y), NEARLY_OPAQUE);
    cast_shadows(y, REPORTED, NEARLY_OPAQUE);
}

// The last quad lies between the shadow and the backdrop, so it shows unless the shadow wrote its depth.
static void opaque_shadow(int y) {
    backdrop(y, GREY);
    mask(both(y), OPAQUE);
    cast_shadows(y, OURS, OPAQUE);
    fill(swatch(y), MIDDLE, REPORTED, OPAQUE);
}

// Quads two rows tall, each one's yellow first row on the blue last row of the one before, at equal depth.
static void tie_top_over_bottom(int y) {
    fill((Rectangle){LEFT, y - 1, WIDTH, 1}, NEAR, NIGHT, OPAQUE);
    fill((Rectangle){LEFT, y + HEIGHT, WIDTH, 1}, NEAR, NIGHT, OPAQUE);
    use_texture(PATTERNS);
    for (int row = -1; row < HEIGHT; row++)
        fill_textured((Rectangle){LEFT, y + row, WIDTH, 2}, MIDDLE, (Rectangle){0, 0, 0, 2}, OPAQUE);
}

// The same with quads two columns wide.
static void tie_left_over_right(int y) {
    fill((Rectangle){LEFT - 1, y, 1, HEIGHT}, NEAR, NIGHT, OPAQUE);
    fill((Rectangle){LEFT + WIDTH, y, 1, HEIGHT}, NEAR, NIGHT, OPAQUE);
    use_texture(PATTERNS);
    for (int column = -1; column < WIDTH; column++)
        fill_textured((Rectangle){LEFT + column, y, 2, HEIGHT}, MIDDLE, (Rectangle){0, 0, 2, 0}, OPAQUE);
}

// Triangles one row tall that are nothing but an unfilled lower edge. The polygon's alpha is 31 and its texels' 30.
static void edge_filling(int y) {
    fill(swatch(y), FAR, OURS, OPAQUE);
    use_texture(FAINT);
    begin(TRIANGLES, OPAQUE | BOTH_SIDES | ID(1));
    texel(0, 0);
    for (int row = y; row < y + HEIGHT; row++) {
        vertex(LEFT, row, MIDDLE);
        vertex(LEFT + WIDTH, row + 1, MIDDLE);
        vertex(LEFT + WIDTH, row, MIDDLE);
    }
}

// Is a triangle of three points in a line stored when neither of its sides is enabled?
static void facing(int y) {
    wait_until_idle();
    int before = POLYGON_COUNT;
    begin(TRIANGLES, OPAQUE);
    for (int point = 0; point < 3; point++)
        vertex(LEFT + 8 * point, y, FAR);
    wait_until_idle();
    fill(swatch(y), MIDDLE, POLYGON_COUNT > before ? OURS : REPORTED, OPAQUE);
}

// A strip starts in a viewport at the swatch's left end and goes on in one at its right end. Its second quad covers
// the swatch only if the shared vertices stay where they were.
static void viewport_in_strip(int y) {
    fill(swatch(y), FAR, REPORTED, OPAQUE);
    send(COLOR, OURS);
    viewport(LEFT, y, 2, HEIGHT);
    begin(QUAD_STRIP, OPAQUE | BOTH_SIDES);
    for (int x = 0; x <= SCREEN_WIDTH; x += SCREEN_WIDTH / 2) {
        if (x == SCREEN_WIDTH)
            viewport(LEFT + WIDTH - 2, y, 2, HEIGHT);
        vertex(x, 0, MIDDLE);
        vertex(x, SCREEN_HEIGHT, MIDDLE);
    }
    use_pixels();
}

// These two take their colours from the toon table, which run_frame() changes.
static void write_after_blank(int y) { fill(swatch(y), MIDDLE, RGB(AFTER_BLANK_ENTRY, 0, 0), OPAQUE | TOON); }
static void write_while_drawing(int y) { fill(swatch(y), MIDDLE, RGB(WHILE_DRAWING_ENTRY, 0, 0), OPAQUE | TOON); }

// Blue right edges lie over yellow left edges, with one polygon ID so that nothing is marked. The rest is black.
static void right_gives_way(int y) {
    use_texture(PATTERNS);
    for (int x = LEFT; x < LEFT + WIDTH; x += 4) {
        fill_textured((Rectangle){x, y, 3, HEIGHT}, MIDDLE, (Rectangle){0, 2, 3, 0}, OPAQUE);
        fill_textured((Rectangle){x + 2, y, 3, HEIGHT}, FAR, (Rectangle){3, 2, 3, 0}, OPAQUE);
    }
}

// A yellow band as wide as the screen, with blue edge marks. Are its first and last columns marked? Black
// covers the rest.
static void beyond_the_sides(int y) {
    fill((Rectangle){0, y + ROW_PITCH, SCREEN_WIDTH, 40}, MIDDLE, REPORTED, OPAQUE | ID(8));
    fill((Rectangle){1, y + ROW_PITCH, SCREEN_WIDTH - 2, 40}, NEAR, BLACK, OPAQUE | ID(16));
}

// Blue polygons with no height, two pixels long and so nothing but ends, over yellow.
static void flat_coverage(int y) {
    fill(swatch(y), FAR, REPORTED, OPAQUE);
    for (int row = y; row < y + HEIGHT; row++)
        for (int x = LEFT; x < LEFT + WIDTH; x += 2)
            fill((Rectangle){x, row, 2, 0}, MIDDLE, OURS, OPAQUE);
}

// A lock-up question's swatch is grey until it is tried, yellow while it is, and blue once a later frame gets through.
static struct {
    uint16_t key, color;
    Command command;
    int parameters;
} lock_ups[] = {{KEY_LEFT, GREY, BEGIN_VTXS, 1}, {KEY_UP, GREY, BOX_TEST, 3}, {KEY_RIGHT, GREY, SWAP_BUFFERS, 1}};

static void begin_in_polygon(int y) { fill(swatch(y), MIDDLE, lock_ups[0].color, OPAQUE); }
static void box_test_in_polygon(int y) { fill(swatch(y), MIDDLE, lock_ups[1].color, OPAQUE); }
static void swap_in_polygon(int y) { fill(swatch(y), MIDDLE, lock_ups[2].color, OPAQUE); }

enum { PLAIN_PAGE, EDGE_PAGE, COVERAGE_PAGE, LOCK_UP_PAGE, PAGES };
static const uint16_t PAGE_EFFECTS[PAGES] = {ALPHA_TEST, EDGE_MARKING, ANTIALIASING, 0};

static const struct {
    int page;
    const char *label;
    void (*draw)(int y);
} QUESTIONS[] = {
    {PLAIN_PAGE, " 1 Z INTERPOLATION", z_interpolation},
    {PLAIN_PAGE, " 2 SORT BIT", sort_bit},
    {PLAIN_PAGE, " 3 STENCIL CLEAR", stencil_clear},
    {PLAIN_PAGE, " 4 MASK ALPHA TEST", mask_alpha_test},
    {PLAIN_PAGE, " 5 OPAQUE SHADOW", opaque_shadow},
    {PLAIN_PAGE, " 6 TIE: TOP OVER BOTTOM", tie_top_over_bottom},
    {PLAIN_PAGE, " 7 TIE: LEFT OVER RIGHT", tie_left_over_right},
    {PLAIN_PAGE, " 8 EDGE FILLING", edge_filling},
    {PLAIN_PAGE, " 9 ZERO FACING", facing},
    {PLAIN_PAGE, "10 VIEWPORT IN A STRIP", viewport_in_strip},
    {PLAIN_PAGE, "11 WRITE AFTER THE BLANK", write_after_blank},
    {PLAIN_PAGE, "12 WRITE WHILE DRAWING", write_while_drawing},
    {EDGE_PAGE, "13 RIGHT EDGE GIVES WAY", right_gives_way},
    {EDGE_PAGE, "14 THE BAND'S TWO ENDS", beyond_the_sides},
    {COVERAGE_PAGE, "15 COVERAGE WITH NO HEIGHT", flat_coverage},
    {LOCK_UP_PAGE, "16 LEFT: BEGIN_VTXS LOCK-UP", begin_in_polygon},
    {LOCK_UP_PAGE, "17 UP: BOX_TEST LOCK-UP", box_test_in_polygon},
    {LOCK_UP_PAGE, "18 RIGHT: SWAP LOCK-UP", swap_in_polygon},
};

// The page is sent once. With no further swap it is drawn again and again.
static void show_page(int page) {
    send(SWAP_BUFFERS, AUTOMATIC_SORT);
    wait_for_blank();
    DISP3DCNT = TEXTURING | BLENDING | PAGE_EFFECTS[page];
    print_title("OPEN QUESTIONS   PAGE  /4   A: NEXT");
    print_number(4 + 22 * GLYPH_ADVANCE, 3, WHITE, page + 1);
    print(4, 181, OURS, "BLUE: AS NITROGX");
    print(124, 181, REPORTED, "YELLOW: AS REPORTED");
    for (int index = 0, y = 22; index < COUNT(QUESTIONS); index++) {
        if (QUESTIONS[index].page == page) {
            print(4, y + 1, WHITE, QUESTIONS[index].label);
            QUESTIONS[index].draw(y);
            y += ROW_PITCH;
        }
    }
    show_frame();
}

static void try_lock_up(int index) {
    lock_ups[index].color = REPORTED;
    show_page(LOCK_UP_PAGE);
    begin(TRIANGLES, OPAQUE | BOTH_SIDES);
    vertex(0, 0, FAR);
    vertex(0, 1, FAR);
    for (int parameter = 0; parameter < lock_ups[index].parameters; parameter++)
        send(lock_ups[index].command, 0);
    // Finish the triangle or, after BEGIN_VTXS, a new one. A locked engine stays busy and the yellow page stays up.
    for (int count = lock_ups[index].command == BEGIN_VTXS ? 3 : 1; count > 0; count--)
        vertex(0, 0, FAR);
    wait_until_idle();
    lock_ups[index].color = OURS;
    show_page(LOCK_UP_PAGE);
}

static void reset_toon_entries(void) {
    TOON_TABLE(AFTER_BLANK_ENTRY) = OURS;
    TOON_TABLE(WHILE_DRAWING_ENTRY) = OURS;
}

// Both toon entries are blue as the blank begins, and yellow by the time that their rows are drawn. Rendering starts
// on line 214 and keeps at most 48 lines ahead of the display.
static void run_frame(void) {
    wait_for_line(200);
    TOON_TABLE(AFTER_BLANK_ENTRY) = REPORTED;
    wait_for_line(20);
    TOON_TABLE(WHILE_DRAWING_ENTRY) = REPORTED;
    wait_for_line(188);
    reset_toon_entries();
}

void main(void) {
    upload_textures();
    reset_toon_entries();
    ALPHA_TEST_REF = ALPHA_REFERENCE;
    EDGE_COLOR(1) = OURS;
    EDGE_COLOR(2) = BLACK;
    for (int page = PLAIN_PAGE;; page = (page + 1) % PAGES) {
        show_page(page);
        for (uint32_t pressed = 0; !(pressed & KEY_A);) {
            run_frame();
            pressed = keys_pressed();
            for (int index = 0; index < COUNT(lock_ups); index++)
                if (page == LOCK_UP_PAGE && pressed & lock_ups[index].key)
                    try_lock_up(index);
        }
    }
}
