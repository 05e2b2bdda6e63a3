// nitrogx: the Nintendo DS's 3D hardware. docs/embedding.md is the guide.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// - Any pointer may be NULL. Without a handle, a function does nothing and answers 0, false or NULL.
// - The library keeps none of the host's pointers, but for the log's callback and context.
// - A pointer that it answers is lent, until the next call that takes the same handle without const. The exceptions
//   are new handles, and nitrogx_alloc.
// - A handle may move between threads, but only one may use it at a time. Handles do not affect each other.
// - Nothing unwinds into the host.

#ifndef NITROGX_H
#define NITROGX_H

// Made by cbindgen: edit the Rust source, then run `just header`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A time that never comes: it takes a write or a vertical blank to change anything.
#define NITROGX_NEVER 18446744073709551615ull

// The pixels in one of the console's rows.
#define NITROGX_WIDTH 256

// The rows in one of the console's frames.
#define NITROGX_HEIGHT 192

// How many low bits of a vertex's position are a fraction of a pixel, which the console drops.
#define NITROGX_SUBPIXEL_BITS 7

// The polygon faces the viewer.
#define NITROGX_POLYGON_FRONT 1

// The polygon's w does not depend on its position, as in a 2D layer.
#define NITROGX_POLYGON_ORTHOGRAPHIC 2

// The polygon is sorted with the translucent ones.
#define NITROGX_POLYGON_TRANSLUCENT 4

// The polygon takes up RAM but is never drawn.
#define NITROGX_POLYGON_HIDDEN 8

// How bad a logged event is.
typedef enum {
    // The host has done something wrong, or the library has.
    NITROGX_LOG_LEVEL_ERROR = 1,
    // The guest has done something that would hang or break a console.
    NITROGX_LOG_LEVEL_WARNING = 2,
} NitrogxLogLevel;

// Why `nitrogx_player_next` came back.
typedef enum {
    // The dump is damaged, or there is no player. The frames so far are good.
    NITROGX_EVENT_ERROR = 0,
    // The dump has ended.
    NITROGX_EVENT_END = 1,
    // A frame has started.
    NITROGX_EVENT_FRAME = 2,
    // A read did not give what the dump expects. Replay can go on.
    NITROGX_EVENT_MISMATCH = 3,
} NitrogxEvent;

// A frame that owns all that it needs, so that another thread can draw it while the guest goes on.
typedef struct NitrogxFrame NitrogxFrame;

// The DS's 3D hardware.
typedef struct NitrogxGpu NitrogxGpu;

// Replays an uncompressed .gxd dump on hardware of its own.
typedef struct NitrogxPlayer NitrogxPlayer;

// How a `NitrogxGpu` works. Zero is the default of every field, and only `timed` changes what the guest can see.
typedef struct {
    // The best instruction set to use: "avx512", "avx2", "sse4.2", "neon", "simd128" or "scalar". NULL is no limit.
    const char *vector_level;
    // How many times the console's resolution to draw at: 1 to 8. 0 is 1.
    uint32_t scale;
    // How many threads draw a frame, the caller's included. 0 is 1, and WebAssembly always uses 1.
    uint32_t threads;
    // Commands take the console's cycles, and time passes in `nitrogx_run_until`.
    bool timed;
    // The host promises to report every change to texture and palette memory.
    bool dirty_hints;
    // Draw a frame even if its polygons, registers and memory are those of the last one.
    bool always_draw;
} NitrogxSettings;

// Video memory as the rendering engine sees it. A NULL slot is unmapped, and reads 0.
typedef struct {
    // 128 KiB each.
    const uint8_t *texture[4];
    // 16 KiB each.
    const uint8_t *palette[6];
} NitrogxSlots;

// Video memory as the console has it.
typedef struct {
    // Banks A to G: four of 128 KiB, one of 64 KiB and two of 16 KiB. A NULL bank reads 0.
    const uint8_t *banks[7];
    // `VRAMCNT_A` to `VRAMCNT_G`.
    uint8_t vramcnt[7];
} NitrogxBanks;

// A pixel at the rendering engine's own precision, as the 2D blender and display capture take it.
typedef struct {
    // 0 to 63.
    uint8_t red;
    // 0 to 63.
    uint8_t green;
    // 0 to 63.
    uint8_t blue;
    // 0 (transparent) to 31.
    uint8_t alpha;
} NitrogxPixel;

// A stored polygon.
typedef struct {
    // `POLYGON_ATTR` at its `BEGIN_VTXS`.
    uint32_t attributes;
    // `TEXIMAGE_PARAM` at its last vertex.
    uint32_t texture;
    // `PLTT_BASE` at its last vertex.
    uint16_t palette;
    // Where its vertices start in the list's.
    uint16_t first_vertex;
    // 1 to 10.
    uint8_t vertex_count;
    // Any of the `NITROGX_POLYGON_` flags.
    uint8_t flags;
    // Its first row.
    uint8_t top;
    // The row after its last; equal to `top` for a polygon with no height, which still covers that row.
    uint8_t bottom;
    // Which of its vertices is the first on the top row.
    uint16_t top_vertex;
    // The bit length of its largest w, rounded up to a multiple of 4. Each w is shifted to make this 16.
    uint16_t w_bits;
} NitrogxPolygon;

// A corner of a polygon, on the screen.
typedef struct {
    // x and y, with `NITROGX_SUBPIXEL_BITS` of fraction.
    uint16_t position[2];
    // s and t in sixteenths of a texel.
    int16_t texcoord[2];
    // Five bits a channel, red lowest.
    uint16_t color;
    // The Z-buffer's depth in units of 0x200; 0x8000 stands for the greatest depth, 0xFFFFFF.
    uint16_t z;
    // The clip-space w, 24 bits.
    uint32_t w;
} NitrogxVertex;

// One frame's polygons: draw `polygons[order[i]]` for each `i` under `count`.
typedef struct {
    // In the order in which they were stored.
    const NitrogxPolygon *polygons;
    // Each polygon's own vertices, side by side.
    const NitrogxVertex *vertices;
    // Indices into `polygons`, in drawing order.
    const uint16_t *order;
    // The length of `order`.
    size_t count;
    // The length of `vertices`.
    size_t vertex_count;
    // Whether depth is w, and not z.
    bool w_buffering;
} NitrogxPolygonList;

// Bytes that the handle lends to the host.
typedef struct {
    // The first byte.
    const uint8_t *data;
    // How many there are.
    size_t size;
} NitrogxBytes;

// Takes one line, with no line break. `message` lasts until it returns.
typedef void (*NitrogxLogCallback)(void *context, NitrogxLogLevel level, const char *message);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0".
const char *nitrogx_version(void);

// The hardware at power-on, with both engines powered. NULL `settings` are the defaults.
//
// Answers NULL, and logs why, for a scale or a vector level that does not exist.
//
// # Safety
// `vector_level` must be NULL or a C string.
NitrogxGpu *nitrogx_new(const NitrogxSettings *settings);

// Frees the handle.
void nitrogx_free(NitrogxGpu *gpu);

// Returns to power-on, with time at 0. The settings stay.
void nitrogx_reset(NitrogxGpu *gpu);

// The name of the instruction set in use. Every one gives the same pixels and cycles.
const char *nitrogx_vector_level(const NitrogxGpu *gpu);

// Whether the 3D hardware listens at this offset: the ARM9 address less 0x04000000.
//
// It shares `BG0HOFS` and `POWCNT1` with the 2D engine. Pass writes to those on to both, and answer reads yourself.
bool nitrogx_is_3d(uint32_t offset);

// An 8-bit write.
void nitrogx_write8(NitrogxGpu *gpu, uint32_t offset, uint8_t value);

// A 16-bit write.
void nitrogx_write16(NitrogxGpu *gpu, uint32_t offset, uint16_t value);

// A 32-bit write. After one to `GXFIFO` or a command port, ask `nitrogx_stalled_until`.
void nitrogx_write32(NitrogxGpu *gpu, uint32_t offset, uint32_t value);

// Writes words to `GXFIFO`, as DMA does, and answers how many went in. It stops at a stall. This is the fast road.
//
// # Safety
// `words` must hold `count` words.
size_t nitrogx_write_fifo(NitrogxGpu *gpu, const uint32_t *words, size_t count);

// An 8-bit read.
uint8_t nitrogx_read8(NitrogxGpu *gpu, uint32_t offset);

// A 16-bit read.
uint16_t nitrogx_read16(NitrogxGpu *gpu, uint32_t offset);

// A 32-bit read.
uint32_t nitrogx_read32(NitrogxGpu *gpu, uint32_t offset);

// A debugger's 32-bit read, which leaves no trace: not even in a recording.
uint32_t nitrogx_peek32(NitrogxGpu *gpu, uint32_t offset);

// Lets time pass, in cycles of the 33.51 MHz bus since power-on. Accesses then happen at that time.
//
// It costs next to nothing, so call it before every access. It does nothing without timing, or for a past time.
void nitrogx_run_until(NitrogxGpu *gpu, uint64_t time);

// The time that has been reached.
uint64_t nitrogx_now(NitrogxGpu *gpu);

// How long the guest's CPU must wait, after a write that found the FIFO full. That write is kept.
//
// 0 is no stall, and `NITROGX_NEVER` lasts until `nitrogx_vblank`. Any other time can be early, so ask again then.
uint64_t nitrogx_stalled_until(NitrogxGpu *gpu);

// When to look again: the next time that a stall could end, a line could rise, or the engine could fall idle.
//
// It is later than now, and never later than the change. It is `NITROGX_NEVER` if there is none, or no handle.
uint64_t nitrogx_next_event(NitrogxGpu *gpu);

// The level of the geometry FIFO's DMA request: the FIFO is less than half full.
bool nitrogx_dma_line(NitrogxGpu *gpu);

// The level of the geometry FIFO's interrupt. The guest's `IF` bit cannot be cleared while it holds.
bool nitrogx_interrupt_line(NitrogxGpu *gpu);

// The vertical blank, at the start of line 192. It latches the rendering registers.
//
// Answers whether a `SWAP_BUFFERS` was waiting, and so whether there are new polygons.
bool nitrogx_vblank(NitrogxGpu *gpu);

// The start of rendering, at about line 214: after the guest's texture uploads, and before line 0 is shown.
//
// This copies what the frame needs of the memory, and does not draw it yet. NULL `slots` are all unmapped.
//
// # Safety
// Each slot must be NULL or of its full size.
void nitrogx_start_frame_from_slots(NitrogxGpu *gpu, const NitrogxSlots *slots);

// Like `nitrogx_start_frame_from_slots`, but it works out the slots from `VRAMCNT`.
//
// # Safety
// Each bank must be NULL or of its full size.
void nitrogx_start_frame_from_banks(NitrogxGpu *gpu, const NitrogxBanks *banks);

// With `dirty_hints` on, says that some of the 512 KiB of texture memory have changed since the last frame started.
void nitrogx_mark_texture_dirty(NitrogxGpu *gpu, size_t start, size_t size);

// Like `nitrogx_mark_texture_dirty`, for palette memory.
void nitrogx_mark_palette_dirty(NitrogxGpu *gpu, size_t start, size_t size);

// Zeroed bytes, aligned for any type in this header, or NULL if there is no room.
//
// It is for WebAssembly, where whatever a pointer leads to must lie in the module's own memory.
void *nitrogx_alloc(size_t size);

// Frees what `nitrogx_alloc` gave.
//
// # Safety
// `size` must be the size that was asked for.
void nitrogx_dealloc(void *bytes, size_t size);

// How many times the console's resolution the picture has, in each direction.
uint32_t nitrogx_scale(const NitrogxGpu *gpu);

// Changes the size of the picture, from the next row asked for. Answers false, and changes nothing, outside 1 to 8.
bool nitrogx_set_scale(NitrogxGpu *gpu, uint32_t scale);

// A row of 256 x scale pixels, scrolled by `BG0HOFS`, or NULL unless `y` is under 192 x scale.
//
// Rows can be taken in any order; the first call draws the frame.
const NitrogxPixel *nitrogx_row(NitrogxGpu *gpu, size_t y);

// Like `nitrogx_row`, but the console's own 256 pixels whatever the scale, as display capture needs.
const NitrogxPixel *nitrogx_native_row(NitrogxGpu *gpu, size_t y);

// Every row at once, top first, with nothing between them.
const NitrogxPixel *nitrogx_picture(NitrogxGpu *gpu);

// Widens a row or a picture to red, green, blue and alpha of eight bits each.
//
// # Safety
// `pixels` must hold `count` pixels, and `rgba8` must be another array, of `4 * count` bytes.
void nitrogx_to_rgba8(const NitrogxPixel *pixels, size_t count, uint8_t *rgba8);

// The current frame, with the renderer's buffers, to draw on another thread. Writes and reads go on meanwhile.
//
// Attach it again before you ask `gpu` for pixels or start the next frame, or those have to draw it a second time.
NitrogxFrame *nitrogx_detach_frame(NitrogxGpu *gpu);

// Draws a detached frame at the scale that it was detached at, and gives its rows. They are not scrolled.
const NitrogxPixel *nitrogx_frame_picture(NitrogxFrame *frame);

// Like `nitrogx_frame_picture`, but the console's own 256 x 192 pixels whatever the scale.
const NitrogxPixel *nitrogx_frame_native_picture(NitrogxFrame *frame);

// Takes back the buffers and the picture, and frees `frame`. With another `gpu`, or NULL, it only frees it.
void nitrogx_attach_frame(NitrogxGpu *gpu, NitrogxFrame *frame);

// The sorted polygons that the last vertical blank latched. A host that draws these need never start a frame.
NitrogxPolygonList nitrogx_polygons(const NitrogxGpu *gpu);

// The halfword that the last vertical blank latched at `DISP3DCNT`, or from `EDGE_COLOR` to the end of `TOON_TABLE`.
//
// At `BG0HOFS`, which is not latched, it is the present value. Anywhere else it is 0.
uint16_t nitrogx_render_register(const NitrogxGpu *gpu, uint32_t offset);

// The state at this moment, as bytes that every later release will load. Any moment will do.
NitrogxBytes nitrogx_save_state(NitrogxGpu *gpu);

// Takes on a saved state, under any settings. The picture is right straight away, without the host's memory.
//
// Answers false, and changes nothing, if the state is damaged or from a later release.
//
// # Safety
// `data` must hold `size` bytes.
bool nitrogx_load_state(NitrogxGpu *gpu, const uint8_t *data, size_t size);

// Why the last `nitrogx_load_state` answered false, in words for the user; "" if it did not.
const char *nitrogx_state_error(const NitrogxGpu *gpu);

// Starts recording a .gxd dump, in place of any that is under way. Any moment will do.
//
// The dump is timed if `gpu` is. With `reads`, it also has each read and its value, for replay to check.
void nitrogx_start_recording(NitrogxGpu *gpu, bool reads);

// Whether a recording is under way.
bool nitrogx_is_recording(const NitrogxGpu *gpu);

// The next bytes of the recording. Append them to the file once a frame, to keep memory small.
NitrogxBytes nitrogx_take_recording(NitrogxGpu *gpu);

// Ends the recording, and gives the bytes that have not been taken.
NitrogxBytes nitrogx_stop_recording(NitrogxGpu *gpu);

// Sends the log of every handle in the process to `callback`. NULL, as at the start, drops it.
//
// # Safety
// `callback` runs on whichever thread called the library. It must return, and must not call the library.
void nitrogx_set_log(NitrogxLogCallback callback, void *context);

// A player at the start of a copy of the dump, which decides `timed` and `dirty_hints` for itself.
//
// Answers NULL for settings that `nitrogx_new` would refuse.
//
// # Safety
// `dump` must hold `size` bytes, and `vector_level` must be NULL or a C string.
NitrogxPlayer *nitrogx_player_new(const NitrogxSettings *settings, const uint8_t *dump, size_t size);

// Frees the player.
void nitrogx_player_free(NitrogxPlayer *player);

// Returns to power-on and the start of the dump, with an empty texture cache.
void nitrogx_player_rewind(NitrogxPlayer *player);

// Plays until something happens.
NitrogxEvent nitrogx_player_next(NitrogxPlayer *player);

// Draws the current frame, and gives it as `nitrogx_picture` does.
const NitrogxPixel *nitrogx_player_picture(NitrogxPlayer *player);

// The place and the cause of the last mismatch or error.
const char *nitrogx_player_message(const NitrogxPlayer *player);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NITROGX_H */
