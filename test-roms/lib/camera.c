// Angles, matrices, lights and fog.
#include "solid.h"

int sine(int angle) {
    // Fold into a quarter turn either side of zero, where a fifth-order polynomial is good to 1 part in 2,000.
    angle = (angle + TURN / 4) & (TURN - 1);
    int x = ((angle < TURN / 2 ? angle : TURN - angle) - TURN / 4) * (4 * ONE / TURN);
    int square = x * x / ONE;
    return x * (FIXED(1.5706) - square * (FIXED(0.6432) - square * FIXED(0.0727) / ONE) / ONE) / ONE;
}

int cosine(int angle) { return sine(angle + TURN / 4); }

void rotate(Axis axis, int angle) {
    int s = sine(angle), c = cosine(angle);
    send_three(MTX_MULT_3x3, axis == X_AXIS ? ONE : c, axis == Z_AXIS ? s : 0, axis == Y_AXIS ? -s : 0);
    send_three(MTX_MULT_3x3, axis == Z_AXIS ? -s : 0, axis == Y_AXIS ? ONE : c, axis == X_AXIS ? s : 0);
    send_three(MTX_MULT_3x3, axis == Y_AXIS ? s : 0, axis == X_AXIS ? -s : 0, axis == Z_AXIS ? ONE : c);
}

void multiply_by_perspective(void) {
    enum { X = FIXED(1.299), Y = FIXED(1.732), Z = FIXED(-33.0 / 31), OFFSET = FIXED(-64.0 / 31) };
    static const int PERSPECTIVE[] = {X, 0, 0, 0, 0, Y, 0, 0, 0, 0, Z, -ONE, 0, 0, OFFSET, 0};
    for (int index = 0; index < COUNT(PERSPECTIVE); index++)
        send(MTX_MULT_4x4, PERSPECTIVE[index]);
}

void use_camera(int distance, int pitch) {
    send(MTX_MODE, PROJECTION);
    send(MTX_IDENTITY, 0);
    multiply_by_perspective();
    send(MTX_MODE, POSITION_AND_VECTOR);
    send(MTX_IDENTITY, 0);
    translate(0, 0, -distance);
    rotate(X_AXIS, pitch);
}

void set_light(int light, uint16_t color, int x, int y, int z) {
    send(LIGHT_COLOR, (uint32_t)light << 30 | color);
    send(LIGHT_VECTOR, (uint32_t)light << 30 | pack_direction(x, y, z));
}

void set_sun(void) { set_light(0, WHITE, FIXED(0.4), FIXED(-0.75), FIXED(-0.5)); }

void set_material(uint16_t color) {
    send(DIF_AMB, pack_16(color, RGB((color & 31) / 3, (color >> 5 & 31) / 3, (color >> 10) / 3)));
    send(SPE_EMI, 0);
}

void set_fog(uint16_t color, int start) {
    CLEAR_COLOR = color | OPAQUE;
    FOG_COLOR = color | OPAQUE;
    FOG_OFFSET = start;
    for (int index = 0; index < 32; index++)
        FOG_TABLE(index) = index * index * 127 / (31 * 31);
}
