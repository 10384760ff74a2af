; A whole sim65 program around the example's .prg. The C64's chips are plain memory here. For each
; joystick byte on standard input it plays a frame, and writes the VIC-II's registers.
; The test defines start_game and play_frame.

READ     = $fff6                ; sim65's calls take two arguments from a stack, and one in AX.
WRITE    = $fff7
EXIT     = $fff9
STACK    = $02
LOAD     = $0801

        .byte "sim65", 2, 0, STACK
        .word LOAD, main
        .org LOAD
        .incbin "dodge.prg", 2
        .res $2000-*

main:   ldx #$ff
        txs
        jsr start_game
frame:  lda #<arguments
        sta STACK
        lda #>arguments
        sta STACK+1
        lda #1
        ldx #0
        jsr READ
        cmp #0
        bne :+
        jmp EXIT
:       jsr play_frame
        lda #$2f
        ldx #0
        jsr WRITE
        jmp frame

arguments:
        .word $dc00, 0
        .word $d000, 1
