@ From the entry point to main(). The coprocessor set-up is for a console; a host without CP15 can ignore it, and put
@ 16 KiB of RAM at DTCM.

    .set DTCM, 0x00800000
    .set MASTER_INTERRUPT_ENABLE, 0x04000208
    .set CONTROL_BASE, 0x2078                   @ the bits that are always set, and the BIOS's vectors
    .set CONTROL_ON, 0x11001                    @ DTCM, the instruction cache and the protection unit
    .set MODE_INTERRUPT, 0x92
    .set MODE_SYSTEM, 0x1F

    .section .start, "ax"
    .global start
start:
    mov r0, #0
    ldr r1, =MASTER_INTERRUPT_ENABLE
    str r0, [r1]

    ldr r1, =CONTROL_BASE
    mcr p15, 0, r1, c1, c0, 0
    mcr p15, 0, r0, c7, c5, 0                   @ empty the instruction cache
    mcr p15, 0, r0, c2, c0, 0                   @ no data cache or write buffer, so that DMA sees every store
    mcr p15, 0, r0, c3, c0, 0
    .irp region, c1, c2, c3, c4, c5, c6, c7
    mcr p15, 0, r0, c6, \region, 0
    .endr
    mov r1, #0x3F                               @ region 0 is all 4 GiB,
    mcr p15, 0, r1, c6, c0, 0
    mov r1, #3                                  @ open to everything,
    mcr p15, 0, r1, c5, c0, 2
    mcr p15, 0, r1, c5, c0, 3
    mov r1, #1                                  @ with its instructions cached
    mcr p15, 0, r1, c2, c0, 1
    ldr r1, =DTCM + 0x0A                        @ 16 KiB
    mcr p15, 0, r1, c9, c1, 0
    ldr r1, =CONTROL_BASE + CONTROL_ON
    mcr p15, 0, r1, c1, c0, 0

    msr cpsr_c, #MODE_INTERRUPT
    ldr sp, =DTCM + 0x3F00
    msr cpsr_c, #MODE_SYSTEM
    ldr sp, =DTCM + 0x3C00

    ldr r1, =bss_start
    ldr r2, =bss_end
1:  cmp r1, r2
    strlo r0, [r1], #4
    blo 1b

    bl start_system
    bl load_font
    bl main
2:  bl wait_for_blank                           @ the last frame stays on screen
    b 2b
