/* A .nds file: the header, the ARM9 program padded to a fixed size, and the ARM7 stub. header.s has the numbers.
 * The file is an image of these addresses. Only the program's matter: the stub runs anywhere. */
ENTRY(start)

SECTIONS {
    .header ARM9_ADDRESS - ARM9_OFFSET : { KEEP(*(.header)) }
    .program ARM9_ADDRESS : { KEEP(*(.start)) *(.text*) *(.rodata*) *(.data*) }
    .arm7 ARM9_ADDRESS + ARM9_SIZE : { KEEP(*(.arm7)) }
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; }
    /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.program) <= ARM9_SIZE, "the program is too long: raise ARM9_SIZE in header.s")
