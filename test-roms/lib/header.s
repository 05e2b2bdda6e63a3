@ The cartridge header and the idle ARM7 program. Every ROM has the same layout, so the header is constant and the
@ assembler can work out its checksum.

    .global ARM9_OFFSET, ARM9_ADDRESS, ARM9_SIZE
    .set ARM9_OFFSET, 0x200
    .set ARM9_ADDRESS, 0x02000000
    .set ARM9_SIZE, 0x3C00
    .set ARM7_OFFSET, ARM9_OFFSET + ARM9_SIZE
    .set ARM7_ADDRESS, 0x02380000
    .set ARM7_SIZE, 4
    .set ROM_SIZE, 0x4000

@ Emits each value as `size` little-endian bytes, and folds them into the CRC-16 in `checksum`.
    .set checksum, 0xFFFF
    .macro fields size, values:vararg
    .irp value, \values
    .set rest, \value
    .rept \size
    .byte rest & 0xFF
    .set checksum, checksum ^ (rest & 0xFF)
    .rept 8
    .set checksum, (checksum >> 1) ^ ((checksum & 1) * 0xA001)
    .endr
    .set rest, rest >> 8
    .endr
    .endr
    .endm

    .section .header, "a"
    fields 1, 'N', 'I', 'T', 'R', 'O', 'G', 'X', 0, 0, 0, 0, 0
    fields 4, 0x23232323                                        @ game code "####": homebrew
    fields 16, 0
    fields 4, ARM9_OFFSET, ARM9_ADDRESS, ARM9_ADDRESS, ARM9_SIZE @ offset, entry, address, size
    fields 4, ARM7_OFFSET, ARM7_ADDRESS, ARM7_ADDRESS, ARM7_SIZE
    fields 32, 0                                                @ no files or overlays
    fields 4, 0x00586000, 0x001808F8                            @ the usual cartridge bus settings
    fields 24, 0
    fields 4, ROM_SIZE, ARM9_OFFSET                             @ the sizes of the file and of this header
    fields 56, 0
    fields 156, 0                                               @ the logo is left blank
    fields 2, 0xCF56                                            @ loaders recognise a ROM by this constant
    .hword checksum

    .section .arm7, "ax"
    b .
    .space ROM_SIZE - ARM7_OFFSET - ARM7_SIZE
