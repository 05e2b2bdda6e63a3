// The scene that the FIFO ROMs show under their checks.
#pragma once
#include "solid.h"

// Sets up everything for a torus's display list, with both of its sides drawn so that every quad is counted.
static inline void place_torus(uint16_t color, int angle) {
    viewport(64, 96, 128, 96);
    use_camera(FIXED(2.3), 0);
    set_sun();
    rotate(Y_AXIS, angle);
    rotate(X_AXIS, 150);
    set_material(color);
    send(POLYGON_ATTR, OPAQUE | BOTH_SIDES | KEEP_DOTS | LIGHT_0);
}
