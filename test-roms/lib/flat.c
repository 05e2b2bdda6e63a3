// The pixel projection and rectangles.
#include "flat.h"

void use_pixels(void) {
    // W is a multiple of both sides of the screen and of the depth range, so that nothing is rounded.
    enum { W = 0xC000, X = 2 * W / SCREEN_WIDTH * ONE, Y = 2 * W / SCREEN_HEIGHT * ONE, Z = W / 0x4000 * ONE };
    static const int PIXELS[] = {X, 0, 0, 0, 0, -Y, 0, 0, 0, 0, Z, 0, -W, W, -W, W};
    viewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    send(MTX_MODE, PROJECTION);
    for (int index = 0; index < COUNT(PIXELS); index++)
        send(MTX_LOAD_4x4, PIXELS[index]);
    send(MTX_MODE, POSITION_AND_VECTOR);
    send(MTX_IDENTITY, 0);
}

void fill_textured(Rectangle area, int depth, Rectangle texels, uint32_t attributes) {
    begin(QUADS, attributes | BOTH_SIDES);
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner >= 2, bottom = corner == 1 || corner == 2;
        texel(texels.x + right * texels.width, texels.y + bottom * texels.height);
        vertex(area.x + right * area.width, area.y + bottom * area.height, depth);
    }
}

void fill(Rectangle area, int depth, uint16_t color, uint32_t attributes) {
    send(TEXIMAGE_PARAM, 0);
    send(COLOR, color);
    fill_textured(area, depth, area, attributes);
}
