// The parts of the ARM9's hardware that lie around the 3D engines. Register names are GBATEK's.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define IO8(offset) (*(volatile uint8_t *)(0x04000000 + (offset)))
#define IO16(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define IO32(offset) (*(volatile uint32_t *)(0x04000000 + (offset)))

#define DISPCNT IO32(0x000)
#define DISPSTAT IO16(0x004)
#define VCOUNT IO16(0x006)
#define BG0HOFS IO16(0x010)
#define BLDCNT IO16(0x050)
#define MASTER_BRIGHT IO16(0x06C)
#define DMA0SAD IO32(0x0B0)
#define DMA0DAD IO32(0x0B4)
#define DMA0CNT IO32(0x0B8)
#define KEYINPUT IO16(0x130)
#define IME IO32(0x208)
#define IE IO32(0x210)
#define IF IO32(0x214)
#define VRAMCNT(bank) IO8(0x240 + (bank))
#define POWCNT1 IO16(0x304)

enum { SCREEN_WIDTH = 256, SCREEN_HEIGHT = 192 };
enum { INTERRUPT_BLANK = 1 << 0, INTERRUPT_DMA0 = 1 << 8, INTERRUPT_FIFO = 1 << 21 };

#define DMA_FIXED_TARGET (2u << 21)
#define DMA_WORDS (1u << 26)
#define DMA_ON_FIFO_REQUEST (7u << 27)
#define DMA_INTERRUPT (1u << 30)
#define DMA_ENABLE (1u << 31)

enum {
    KEY_A = 1 << 0,
    KEY_B = 1 << 1,
    KEY_SELECT = 1 << 2,
    KEY_START = 1 << 3,
    KEY_RIGHT = 1 << 4,
    KEY_LEFT = 1 << 5,
    KEY_UP = 1 << 6,
    KEY_DOWN = 1 << 7,
    KEY_R = 1 << 8,
    KEY_L = 1 << 9,
};

typedef enum { BANK_A, BANK_B, BANK_C, BANK_D, BANK_E } Bank;

// Takes a bank away from the rendering engine and gives it to the CPU, which cannot write single bytes to it.
volatile uint16_t *open_bank(Bank bank);
// Gives a bank to the rendering engine: A to D as texture slots 0 to 3, and E as the first 64 KiB of palettes.
void close_bank(Bank bank);

// Called for each FIFO interrupt, before it is acknowledged.
extern void (*volatile on_fifo_interrupt)(void);

// Sleeps until line 192 next begins.
void wait_for_blank(void);
void wait_for_line(int line);

// The keys that have gone down since the last call.
uint32_t keys_pressed(void);
// 1, -1 or 0, by which of two keys is held.
int key_axis(uint32_t negative, uint32_t positive);
