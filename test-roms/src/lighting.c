// Each term of the lighting sum, four lights at once, and toon shading. A switches to highlight shading.
#include "flat.h"
#include "solid.h"

enum { USE_SHININESS_TABLE = 1 << 15 };

static const struct {
    const char *name;
    uint16_t diffuse, ambient, specular, emission;
    uint32_t attributes;
} BALLS[] = {
    {"DIFFUSE", RED, BLACK, BLACK, BLACK, LIGHT_0},
    {"SPECULAR", BLUE, NIGHT, WHITE, BLACK, LIGHT_0},
    {"SHININESS", BLUE, NIGHT, WHITE | USE_SHININESS_TABLE, BLACK, LIGHT_0},
    {"EMISSION", GREY, BLACK, BLACK, RGB(0, 14, 0), LIGHT_0},
    {"FOUR LIGHTS", RGB(20, 20, 20), BLACK, BLACK, BLACK, ALL_LIGHTS},
    {"TOON", WHITE, BLACK, BLACK, BLACK, LIGHT_0 | TOON},
};

static void load_tables(void) {
    static const uint16_t BANDS[] = {RGB(8, 2, 6), RGB(18, 6, 6), RGB(28, 14, 6), RGB(31, 26, 14)};
    for (int index = 0; index < 32; index++) {
        TOON_TABLE(index) = BANDS[index / 8];
        // Four entries a word: dark, then a steep rise over the last quarter.
        send(SHININESS, index < 24 ? 0 : (index - 24) * 36u * 0x01010101);
    }
}

static void draw_ball(const DisplayList *sphere, int ball, int angle) {
    use_camera(FIXED(2.4), 0);
    set_light(0, WHITE, sine(angle) * 6 / 10, -cosine(angle) * 6 / 10, FIXED(-0.8));
    set_light(1, RGB(31, 0, 0), ONE, 0, 0);
    set_light(2, RGB(0, 31, 0), 0, ONE, 0);
    set_light(3, RGB(0, 0, 31), -ONE, 0, 0);
    send(DIF_AMB, pack_16(BALLS[ball].diffuse, BALLS[ball].ambient));
    send(SPE_EMI, pack_16(BALLS[ball].specular, BALLS[ball].emission));
    rotate(X_AXIS, 60);
    draw_list(sphere, OPAQUE | FRONT | BALLS[ball].attributes);
}

void main(void) {
    static DisplayList sphere;
    build_sphere(&sphere);
    load_tables();
    for (int angle = 80;; angle += 4) {
        if (keys_pressed() & KEY_A)
            DISP3DCNT ^= HIGHLIGHT_SHADING;
        print_title(DISP3DCNT & HIGHLIGHT_SHADING ? "LIGHTING   A: TOON" : "LIGHTING   A: HIGHLIGHT");
        for (int ball = 0; ball < COUNT(BALLS); ball++) {
            int x = ball % 3 * 84, y = 20 + ball / 3 * 84;
            use_pixels();
            print(x + 14, y + 68, WHITE, BALLS[ball].name);
            viewport(x, y, 88, 66);
            draw_ball(&sphere, ball, angle);
        }
        show_frame();
    }
}
