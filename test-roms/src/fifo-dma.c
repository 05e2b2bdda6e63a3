// A display list sent by GXFIFO DMA, which must wait whenever the FIFO is half full.
#include "flat.h"
#include "torus.h"

static DisplayList torus;

static void start_dma(void) {
    DMA0SAD = (uint32_t)torus.words;
    DMA0DAD = (uint32_t)&GXFIFO;
    DMA0CNT = DMA_ENABLE | DMA_INTERRUPT | DMA_ON_FIFO_REQUEST | DMA_WORDS | DMA_FIXED_TARGET | torus.length;
}

static bool dma_is_running(void) { return DMA0CNT & DMA_ENABLE; }

static void check_idle_engine(void) {
    place_torus(YELLOW, 0);
    start_dma();
    wait_for_blank();
    check("THE TRANSFER ENDS", dma_is_running(), false);
    check("AND ASKS FOR AN INTERRUPT", !!(IF & INTERRUPT_DMA0), true);
    check("EVERY QUAD ARRIVES", POLYGON_COUNT, MESH_QUADS);
    check("AND EVERY VERTEX", VERTEX_COUNT, MESH_BANDS * 2 * (MESH_SEGMENTS + 1));
}

static void check_behind_a_swap(void) {
    wait_for_line(0);
    send(SWAP_BUFFERS, MANUAL_SORT);
    start_dma();
    wait_for_line(100);
    check("BEHIND A SWAP IT WAITS", dma_is_running(), true);
    check("WITH THE FIFO HALF FULL", fifo_entries() >= 128, true);
    check("BUT NEVER FULL", fifo_entries() < 256, true);
    wait_for_blank();
    wait_for_blank();
    check("THEN IT SENDS THE REST", POLYGON_COUNT, MESH_QUADS);
}

void main(void) {
    build_torus(&torus);
    wait_for_blank();
    check_idle_engine();
    check_behind_a_swap();
    for (int angle = 0;; angle += 4) {
        show_frame();
        print_checks("DISPLAY LIST BY DMA");
        place_torus(YELLOW, angle);
        start_dma();
        while (dma_is_running()) {
        }
    }
}
