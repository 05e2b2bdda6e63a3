// A timed host in C. It plays the guest too: a textured quad, sent by DMA.
//
//   nitrogx-host PICTURE.ppm [RECORDING.gxd]

#include <stdio.h>
#include <stdlib.h>

#include "nitrogx.h"

enum { CYCLES_PER_LINE = 2130, LINES = 263, VBLANK_LINE = 192, RENDER_LINE = 214, DMA_BURST = 112 };
enum { DISP3DCNT = 0x060, CLEAR_COLOR = 0x350 };
enum { COLOR = 0x20, TEXCOORD = 0x22, VTX_XY = 0x25, POLYGON_ATTR = 0x29, TEXIMAGE_PARAM = 0x2A };
enum { BEGIN_VTXS = 0x40, SWAP_BUFFERS = 0x50, VIEWPORT = 0x60 };

static const uint32_t display_list[] = {
    VIEWPORT,       0xBFFF0000,
    POLYGON_ATTR,   0x001F00C0, // solid, both sides
    TEXIMAGE_PARAM, 0x1C030000, // direct colour, 8 x 8, repeated
    COLOR,          0x7FFF,
    BEGIN_VTXS,     1, // quads
    TEXCOORD,       0x00000000, VTX_XY, 0x0C00F800,
    TEXCOORD,       0x02000000, VTX_XY, 0xF600F500,
    TEXCOORD,       0x02000200, VTX_XY, 0xF3000900,
    TEXCOORD,       0x00000200, VTX_XY, 0x09000B00,
    SWAP_BUFFERS,   0,
};

typedef struct {
    NitrogxGpu *gpu;
    uint16_t bank_a[64 * 1024];
    const uint32_t *dma_source;
    size_t dma_count;
    uint8_t screen[NITROGX_HEIGHT][NITROGX_WIDTH][4];
} Console;

static void print_log(void *stream, NitrogxLogLevel level, const char *message) {
    fprintf(stream, "%s: %s\n", level == NITROGX_LOG_LEVEL_ERROR ? "error" : "warning", message);
}

static void boot_guest(Console *console) {
    for (int texel = 0; texel < 64; texel++) {
        console->bank_a[texel] = (texel % 8 < 4) == (texel < 32) ? 0x82BF : 0xFFFF; // orange and white
    }
    nitrogx_write16(console->gpu, DISP3DCNT, 1);            // textures on
    nitrogx_write32(console->gpu, CLEAR_COLOR, 0x001F3084); // opaque dark blue
    console->dma_source = display_list;
    console->dma_count = sizeof display_list / sizeof *display_list;
}

static void run_dma(Console *console) {
    if (nitrogx_dma_line(console->gpu)) {
        size_t burst = console->dma_count < DMA_BURST ? console->dma_count : DMA_BURST;
        size_t taken = nitrogx_write_fifo(console->gpu, console->dma_source, burst);
        console->dma_source += taken;
        console->dma_count -= taken;
    }
}

static void run_frame(Console *console, uint64_t frame) {
    for (size_t line = 0; line < LINES; line++) {
        nitrogx_run_until(console->gpu, (frame * LINES + line) * CYCLES_PER_LINE);
        if (line < NITROGX_HEIGHT) {
            // An emulator gives the row to its 2D engine, as BG0.
            nitrogx_to_rgba8(nitrogx_row(console->gpu, line), NITROGX_WIDTH, console->screen[line][0]);
        } else if (line == VBLANK_LINE) {
            nitrogx_vblank(console->gpu);
        } else if (line == RENDER_LINE) {
            NitrogxBanks vram = {.banks = {(const uint8_t *)console->bank_a}, .vramcnt = {0x83}}; // texture slot 0
            nitrogx_start_frame_from_banks(console->gpu, &vram);
        }
        run_dma(console);
    }
}

static void save(const char *path, const char *header, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fputs(header, file) < 0 || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(2);
    }
}

static void save_screen(const Console *console, const char *path) {
    static uint8_t rgb[NITROGX_HEIGHT * NITROGX_WIDTH * 3];
    for (size_t i = 0; i < sizeof rgb; i++) {
        rgb[i] = console->screen[i / 3 / NITROGX_WIDTH][i / 3 % NITROGX_WIDTH][i % 3];
    }
    save(path, "P6 256 192 255\n", rgb, sizeof rgb);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("usage: nitrogx-host PICTURE.ppm [RECORDING.gxd]\n", stderr);
        return 2;
    }
    static Console console;
    nitrogx_set_log(print_log, stderr);
    console.gpu = nitrogx_new(&(NitrogxSettings){.timed = true});
    if (argc == 3) {
        nitrogx_start_recording(console.gpu, true);
    }

    // What the guest sends in one frame is shown in the next.
    boot_guest(&console);
    run_frame(&console, 0);
    run_frame(&console, 1);

    save_screen(&console, argv[1]);
    if (argc == 3) {
        NitrogxBytes dump = nitrogx_stop_recording(console.gpu);
        save(argv[2], "", dump.data, dump.size);
    }
    nitrogx_free(console.gpu);
    return 0;
}
