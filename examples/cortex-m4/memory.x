/* Arm's MPS2 board with a Cortex-M4, of which a small part is used. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 128K
    RAM : ORIGIN = 0x20000000, LENGTH = 96K
}
