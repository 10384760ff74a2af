; Steer the ship with a joystick in port 2. Whatever it touches turns white, and the border red.

SPRITE_X        = $d000
SPRITE_Y        = $d001
SPRITE_X_HIGH   = $d010
RASTER          = $d012
SPRITES_ON      = $d015
BORDER          = $d020
BACKGROUND      = $d021
SPRITE_COLOUR   = $d027
JOYSTICK        = $dc00
SCREEN          = $0400
SPRITE_POINTER  = $07f8
SPRITE_MEMORY   = $0340         ; The tape buffer, which has room for three.

BLACK = 0
WHITE = 1
RED   = 2

        .export start_game, play_frame

        .code
        sei
        jsr start_game
forever:
        lda #251                ; The first line below the picture.
:       cmp RASTER
        bne :-
        jsr play_frame
        jmp forever

        .include "hitboxes.s"

start_game:
        ldx #3*64
:       lda pictures-1,x
        sta SPRITE_MEMORY-1,x
        dex
        bne :-
        stx BACKGROUND
        lda #' '
:       sta SCREEN,x
        sta SCREEN+$100,x
        sta SCREEN+$200,x
        sta SCREEN+$300,x
        inx
        bne :-

        ldx #HB_OBJECTS-1
:       lda start_kind,x
        sta hb_kind,x
        clc
        adc #SPRITE_MEMORY/64   ; The pictures are in the same order as the kinds.
        sta SPRITE_POINTER,x
        lda start_x,x
        sta hb_x,x
        lda start_y,x
        sta hb_y,x
        lda #0
        sta hb_x_high,x
        dex
        bpl :-
        lda #$ff
        sta SPRITES_ON
        rts

play_frame:
        jsr steer
        jsr drift
        jsr place_sprites

        lda #BLACK
        sta BORDER
        jsr hb_scan
        bcc done
touched:
        lda #WHITE              ; X is the object that the ship touches.
        sta SPRITE_COLOUR,x
        lda #RED
        sta BORDER
        jsr hb_scan_next
        bcs touched
done:   rts

; A joystick's bits are clear while it is pushed: up, down, left and right.
steer:  lda JOYSTICK
        lsr
        bcs :+
        dec hb_y
:       lsr
        bcs :+
        inc hb_y
:       ldx #0
        lsr
        pha
        bcs :+
        jsr move_left
:       pla
        lsr
        bcc move_right
        rts

; Odd objects go left, and even ones right.
drift:  ldx #HB_OBJECTS-1
:       jsr move_left
        dex
        beq done
        jsr move_right
        dex
        bne :-                  ; Always.

move_left:
        dec hb_x,x
        lda hb_x,x
        cmp #$ff
        beq flip_ninth_bit
        rts
move_right:
        inc hb_x,x
        bne done
flip_ninth_bit:
        lda hb_x_high,x
        eor #1
        sta hb_x_high,x
        rts

place_sprites:
        ldx #HB_OBJECTS-1
        ldy #2*(HB_OBJECTS-1)
:       lda hb_x,x
        sta SPRITE_X,y
        lda hb_y,x
        sta SPRITE_Y,y
        lda hb_x_high,x
        lsr
        rol ninth_bits
        lda colours,x
        sta SPRITE_COLOUR,x
        dey
        dey
        dex
        bpl :-
        lda ninth_bits
        sta SPRITE_X_HIGH
        rts

        .bss
ninth_bits:
        .res 1

        .rodata
start_kind:
        .byte HB_KIND_SHIP
        .byte HB_KIND_ROCK, HB_KIND_SAUCER, HB_KIND_ROCK, HB_KIND_SAUCER
        .byte HB_KIND_ROCK, HB_KIND_SAUCER, HB_KIND_ROCK
start_x:
        .byte 172, 40, 200, 120, 30, 250, 90, 180
start_y:
        .byte 228, 52, 76, 100, 124, 148, 172, 196
colours:
        .byte 3, 8, 5, 12, 7, 9, 4, 15
pictures:
        .incbin "ship.bin"
        .incbin "rock.bin"
        .incbin "saucer.bin"
