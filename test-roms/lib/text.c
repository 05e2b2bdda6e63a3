// The font, and text as one textured quad a character.
#include "flat.h"

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, COLUMNS = 16, ROWS = 4 };
// A glyph sits one texel inside its cell, so that edge marking and antialiasing leave it alone.
enum { CELL_WIDTH = 8, CELL_HEIGHT = 16, FONT_WIDTH = COLUMNS * CELL_WIDTH, FONT_TEXELS = FONT_WIDTH * 64 };
enum { FONT_IN_BANK = 0x1C000, FONT_ADDRESS = 0x20000 + FONT_IN_BANK };

// ASCII from the space to the underscore.
static const char GLYPHS[ROWS * GLYPH_HEIGHT][COLUMNS * GLYPH_ADVANCE] = {
    "        #    # #   # #    #   ##  #  #      #      #   #                                      #",
    "        #    # #   # #   #### ##  # # #     #     #     #   # # #   #                         #",
    "        #         ##### # #      #  # #          #       #   ###    #                        # ",
    "        #          # #   ###    #    #           #       #    #   #####        ###          #  ",
    "        #         #####   # #  #    # # #        #       #   ###    #     #                #   ",
    "                   # #  ####  #  ## #  #          #     #   # # #   #     #               #    ",
    "        #          # #    #   #  ##  ## #          #   #                 #            #   #    ",

    " ###    #    ###  ####  #   # #####  ###  #####  ###   ###                                 ### ",
    "#   #  ##   #   #     # #   # #     #         # #   # #   #                #         #    #   #",
    "#   #   #       #     # #   # ####  #         # #   # #   #   #     #     #   #####   #       #",
    "# # #   #     ##   ###  #####     # ####     #   ###   ####              #             #     # ",
    "#   #   #    #        #     #     # #   #   #   #   #     #               #   #####   #     #  ",
    "#   #   #   #         #     #     # #   #   #   #   #     #   #     #      #         #         ",
    " ###   ###  ##### ####      # ####   ###    #    ###   ###         #                        #  ",

    " ###   ###  ####   #### ####  ##### #####  #### #   #  ###      # #   # #     #   # #   #  ### ",
    "#   # #   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ##  # #   #",
    "# ### #   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # # # # #   #",
    "# # # ##### ####  #     #   # ####  ####  #  ## #####   #       # ##    #     #   # #  ## #   #",
    "# ### #   # #   # #     #   # #     #     #   # #   #   #       # # #   #     #   # #   # #   #",
    "#     #   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # #   # #   #",
    " ###  #   # ####   #### ####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   #  ### ",

    "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###  #      ###    #        ",
    "#   # #   # #   # #       #   #   # #   # #   # #   # #   #     #  #    #        #   # #       ",
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #     #       #  #   #      ",
    "####  #   # ####   ###    #   #   # #   # #   #   #     #     #    #      #      #             ",
    "#     # # # #   #     #   #   #   #  # #  # # #  # #    #    #     #       #     #             ",
    "#     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #      #        #    #             ",
    "#      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###      #  ###        #####",
};

// start.s calls this before main().
void load_font(void) {
    volatile uint16_t *texels = open_bank(BANK_B) + FONT_IN_BANK / 2;
    for (int index = 0; index < FONT_TEXELS; index++)
        texels[index] = 0;
    for (int line = 0; line < COUNT(GLYPHS); line++) {
        int y = line / GLYPH_HEIGHT * CELL_HEIGHT + line % GLYPH_HEIGHT + 1;
        for (int column = 0; column < COLUMNS; column++)
            for (int x = 0; x < GLYPH_WIDTH; x++)
                if (GLYPHS[line][column * GLYPH_ADVANCE + x] == '#')
                    texels[y * FONT_WIDTH + column * CELL_WIDTH + x + 1] = WHITE | SOLID_TEXEL;
    }
    close_bank(BANK_B);
}

void print(int x, int y, uint16_t color, const char *text) {
    send(TEXIMAGE_PARAM, TEXTURE_AT(FONT_ADDRESS, SIZE_128, SIZE_64) | FORMAT_DIRECT);
    send(COLOR, color);
    for (; *text; text++, x += GLYPH_ADVANCE) {
        int glyph = *text - ' ';
        Rectangle area = {x - 1, y - 1, CELL_WIDTH, GLYPH_HEIGHT + 2};
        Rectangle cell = {glyph % COLUMNS * CELL_WIDTH, glyph / COLUMNS * CELL_HEIGHT, area.width, area.height};
        if (glyph)
            fill_textured(area, TEXT_DEPTH, cell, OPAQUE);
    }
    send(TEXIMAGE_PARAM, 0);
}

void print_number(int x, int y, uint16_t color, uint32_t number) {
    char digits[11], *first = &digits[10];
    *first = 0;
    do
        *--first = '0' + number % 10;
    while (number /= 10);
    print(x, y, color, first);
}

void print_title(const char *title) {
    use_pixels();
    print(4, 3, WHITE, title);
}
