// Drawing in perspective: the camera, rotations, lights and shapes.
#pragma once
#include "gx.h"

// Angles count 1024 to a turn.
enum { TURN = 1024 };
int sine(int angle);
int cosine(int angle);

typedef enum { X_AXIS, Y_AXIS, Z_AXIS } Axis;
void rotate(Axis axis, int angle);

// Multiplies the current matrix by a 60 degree, 4:3 perspective that sees from 1 to 32 units away.
void multiply_by_perspective(void);
// Loads that perspective, and looks down by `pitch` at the origin from `distance`.
void use_camera(int distance, int pitch);

// The direction is the one in which the light travels.
void set_light(int light, uint16_t color, int x, int y, int z);
// White light 0, from above and the left.
void set_sun(void);
// A matt material, with a third of its colour as ambient.
void set_material(uint16_t color);
// Fog that thickens from the depth `start` until it is the colour of the rear plane.
void set_fog(uint16_t color, int start);

// From -1 to 1 on each axis.
void draw_cube(uint32_t attributes);
// Squares of one unit in the plane y = 0, `reach` of them each way from the origin.
void draw_floor(int reach, uint16_t light, uint16_t dark, uint32_t attributes);

// Packed commands, ready for GXFIFO.
typedef struct {
    int length;
    uint32_t words[2048];
} DisplayList;

enum { MESH_BANDS = 10, MESH_SEGMENTS = 16, MESH_QUADS = MESH_BANDS * MESH_SEGMENTS };
// Each is MESH_QUADS quads about the y axis, with normals, and has radius 1.
void build_sphere(DisplayList *list);
void build_torus(DisplayList *list);
// Sends the list with the CPU.
void draw_list(const DisplayList *list, uint32_t attributes);
