* A Linux program that reads scenes from standard input and writes what each routine answers.
* test_68000.c has both layouts.

MISSILES        equ     32
ALIENS          equ     18
SCENE_BYTES     equ     4+(MISSILES+ALIENS)*6
ANSWER_BYTES    equ     8+MISSILES*2+MISSILES*ALIENS

        xdef    _start

_start:
        moveq   #3,d0                   ; read
        moveq   #0,d1
        move.l  #missile_count,d2
        move.l  #SCENE_BYTES,d3
        trap    #0
        cmpi.l  #SCENE_BYTES,d0
        beq.s   scene
        moveq   #1,d0                   ; exit
        moveq   #0,d1
        trap    #0

scene:
        lea     pairs,a6
        lea     missiles,a0
each_missile:
        lea     aliens,a1
each_alien:
        clr.b   (a6)
        bsr     hb_test
        bcc.s   try_masks
        addq.b  #1,(a6)
try_masks:
        bsr     hb_masks
        bcc.s   try_tip
        addq.b  #2,(a6)
try_tip:
        movem.w (a0),d0-d1
        exg     a0,a1
        bsr     hb_tip
        exg     a0,a1
        bcc.s   next_pair
        addq.b  #4,(a6)
next_pair:
        addq.l  #1,a6
        addq.l  #6,a1
        cmpa.l  #aliens+ALIENS*6,a1
        bne.s   each_alien
        addq.l  #6,a0
        cmpa.l  #aliens,a0
        bne.s   each_missile

        bsr.s   load_lists
        bsr     hb_any
        bne.s   keep_suspects
        moveq   #0,d0                   ; So that a wrong Z flag shows.
keep_suspects:
        move.l  d0,suspects
        bsr.s   load_lists
        lea     found,a2
        bsr     hb_find
        bne.s   keep_hits
        moveq   #0,d0
keep_hits:
        move.l  d0,hits

        moveq   #4,d0                   ; write
        moveq   #1,d1
        move.l  #suspects,d2
        move.l  #ANSWER_BYTES,d3
        trap    #0
        bra     _start

load_lists:
        lea     missiles,a0
        lea     aliens,a1
        move.w  missile_count,d0
        move.w  alien_count,d1
        rts

        include table.i

        sect    .data
missile_count:  ds.w    1
alien_count:    ds.w    1
missiles:       ds.w    MISSILES*3
aliens:         ds.w    ALIENS*3
suspects:       ds.l    1
hits:           ds.l    1
found:          ds.w    MISSILES
pairs:          ds.b    MISSILES*ALIENS
