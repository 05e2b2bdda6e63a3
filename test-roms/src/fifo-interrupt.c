// The FIFO interrupt is a level. Its handler feeds a display list to the FIFO in bursts.
#include "flat.h"
#include "torus.h"

enum { BURST = 100 };

static DisplayList torus;
static volatile int words_sent, bursts, fullest;

static void feed_fifo(void) {
    if (fifo_entries() > fullest)
        fullest = fifo_entries();
    for (int count = 0; count < BURST && words_sent < torus.length; count++)
        GXFIFO = torus.words[words_sent++];
    bursts++;
    if (words_sent == torus.length)
        GXSTAT = 0;
}

// Gives up after two blanks, so that a machine without the interrupt still shows its marks.
static void send_by_interrupt(void) {
    words_sent = bursts = 0;
    GXSTAT = INTERRUPT_UNDER_HALF;
    for (int blank = 0; blank < 2 && words_sent < torus.length; blank++)
        wait_for_blank();
    GXSTAT = 0;
}

static bool requested_after_acknowledging(void) {
    IF = INTERRUPT_FIFO;
    return IF & INTERRUPT_FIFO;
}

static void check_level(void) {
    check("OFF: NO REQUEST", requested_after_acknowledging(), false);
    GXSTAT = INTERRUPT_WHEN_EMPTY;
    check("EMPTY: IT CANNOT BE CLEARED", requested_after_acknowledging(), true);
    wait_for_line(0);
    send(SWAP_BUFFERS, MANUAL_SORT);
    for (int entry = 0; entry < 64; entry++)
        send(COLOR, WHITE);
    check("64 QUEUED: NOT EMPTY", requested_after_acknowledging(), false);
    GXSTAT = INTERRUPT_UNDER_HALF;
    check("BUT UNDER HALF", requested_after_acknowledging(), true);
    for (int entry = 0; entry < 128; entry++)
        send(COLOR, WHITE);
    check("192 QUEUED: NOT UNDER HALF", requested_after_acknowledging(), false);
    wait_for_blank();
    wait_until_idle();
    check("DRAINED: REQUESTED AGAIN", !!(IF & INTERRUPT_FIFO), true);
    GXSTAT = 0;
    IF = INTERRUPT_FIFO;
}

// The swap holds the FIFO up, so the handler has to stop and be called again after the blank.
static void check_handler(void) {
    on_fifo_interrupt = feed_fifo;
    IE |= INTERRUPT_FIFO;
    place_torus(GREEN, 0);
    send(SWAP_BUFFERS, MANUAL_SORT);
    send_by_interrupt();
    wait_until_idle();
    check("A HANDLER SENDS EVERY QUAD", POLYGON_COUNT, MESH_QUADS);
    check("AND ONLY RUNS UNDER HALF", bursts > 0 && fullest < 128, true);
}

void main(void) {
    build_torus(&torus);
    check_level();
    check_handler();
    for (int angle = 0;; angle += 8) {
        show_frame();
        print_checks("FIFO INTERRUPT");
        place_torus(GREEN, angle);
        send_by_interrupt();
    }
}
