// SWAP_BUFFERS halts the geometry engine, the FIFO fills behind it, and the next write stops the CPU until the blank.
#include "flat.h"

enum { PIPE_ENTRIES = 4, FIFO_ENTRIES = 256, STEPS = 100, TRANSLATION_X = 12 };

// Parameter `index` of a run of translations by one along x.
static void send_step(int index) { send(MTX_TRANS, index % 3 == 0 ? ONE : 0); }

void main(void) {
    send(MTX_MODE, PROJECTION);
    send(MTX_IDENTITY, 0);
    send(MTX_MODE, POSITION);
    send(MTX_IDENTITY, 0);
    wait_for_line(10);
    send(SWAP_BUFFERS, MANUAL_SORT);
    wait_for_line(20);
    check("A WAITING SWAP IS BUSY", !!(GXSTAT & STATUS_BUSY), true);

    int sent = 0;
    while (sent < PIPE_ENTRIES)
        send_step(sent++);
    check("4 WRITES GO TO THE PIPE", fifo_entries(), 0);
    while (sent < PIPE_ENTRIES + FIFO_ENTRIES)
        send_step(sent++);
    check("256 MORE FILL THE FIFO", fifo_entries(), FIFO_ENTRIES);
    int line_before = VCOUNT;
    check("WITHOUT A STALL", line_before < 100, true);

    send_step(sent++);
    int line_after = VCOUNT;
    check("THE NEXT STALLS TO LINE 192", line_after, SCREEN_HEIGHT);

    while (sent < 3 * STEPS)
        send_step(sent++);
    wait_until_idle();
    check("NO WRITE IS LOST", CLIPMTX_RESULT(TRANSLATION_X) / ONE, STEPS);

    print_checks("CPU STALLED BEHIND A SWAP");
    print(4, 100, WHITE, "THE CPU STOOD STILL FOR THESE LINES:");
    fill((Rectangle){line_before * SCREEN_WIDTH / 263, 112, (line_after - line_before) * SCREEN_WIDTH / 263, 12}, 10,
         YELLOW, OPAQUE);
    fill((Rectangle){0, 112, SCREEN_WIDTH, 12}, 20, GREY, OPAQUE);
    print(4, 128, WHITE, "0");
    print(234, 128, WHITE, "262");
    show_frame();
}
