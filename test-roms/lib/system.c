// Power, interrupts, keys and VRAM banks.
#include "gx.h"

// The BIOS calls the function whose address is in the last word of DTCM.
#define INTERRUPT_HANDLER (*(void (*volatile *)(void))0x00803FFC)

enum { POWER_SCREENS = 1 << 0, POWER_2D = 1 << 1, POWER_3D = 3 << 2, POWER_3D_ON_TOP_SCREEN = 1 << 15 };
enum { DISPLAY_3D_IN_BG0 = 1 << 3, DISPLAY_BG0 = 1 << 8, DISPLAY_LAYERS = 1 << 16 };
enum { DISPSTAT_BLANK_INTERRUPT = 1 << 3 };
enum { BANK_FOR_3D = 3, BANK_ENABLE = 1 << 7, BANK_SIZE = 128 * 1024, BANKS_ADDRESS = 0x06800000 };

void (*volatile on_fifo_interrupt)(void);
static volatile uint32_t blanks;

static void handle_interrupt(void) {
    uint32_t pending = IE & IF;
    if (pending & INTERRUPT_BLANK)
        blanks++;
    if (pending & INTERRUPT_FIFO)
        on_fifo_interrupt();
    IF = pending;
}

// start.s calls this before main().
void start_system(void) {
    POWCNT1 = POWER_SCREENS | POWER_2D | POWER_3D | POWER_3D_ON_TOP_SCREEN;
    DISPCNT = DISPLAY_LAYERS | DISPLAY_BG0 | DISPLAY_3D_IN_BG0;
    BG0HOFS = 0;
    BLDCNT = 0;
    MASTER_BRIGHT = 0;

    GXSTAT = STATUS_STACK_ERROR;
    DISP3DCNT = TEXTURING | BLENDING | LINE_UNDERFLOW | RAM_OVERFLOW;
    CLEAR_COLOR = NIGHT | OPAQUE;
    CLEAR_DEPTH = 0x7FFF;
    viewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);

    INTERRUPT_HANDLER = handle_interrupt;
    DISPSTAT = DISPSTAT_BLANK_INTERRUPT;
    IE = INTERRUPT_BLANK;
    IF = ~0u;
    IME = 1;
    show_frame();
}

void wait_for_blank(void) {
    for (uint32_t seen = blanks; blanks == seen;)
        __asm__ volatile("mcr p15, 0, %0, c7, c0, 4" : : "r"(0)); // wait for an interrupt
}

void wait_for_line(int line) {
    while (VCOUNT != line) {
    }
}

volatile uint16_t *open_bank(Bank bank) {
    VRAMCNT(bank) = BANK_ENABLE;
    return (volatile uint16_t *)(BANKS_ADDRESS + bank * BANK_SIZE);
}

void close_bank(Bank bank) {
    int slot = bank == BANK_E ? 0 : bank;
    VRAMCNT(bank) = BANK_ENABLE | BANK_FOR_3D | slot << 3;
}

static uint32_t keys_held(void) { return ~KEYINPUT; }

uint32_t keys_pressed(void) {
    static uint32_t before;
    uint32_t now = keys_held(), pressed = now & ~before;
    before = now;
    return pressed;
}

int key_axis(uint32_t negative, uint32_t positive) {
    uint32_t held = keys_held();
    return !!(held & positive) - !!(held & negative);
}
