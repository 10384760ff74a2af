; Reads scenes from standard input, and writes a byte for each object of each: whether it touches
; object 0. Bit 0 is the classic answer, 1 hb_test's, 2 hb_scan's and 3 hb_tip's. METHODS has the
; bits to work out, so that cycles can be counted against a run with none.

        .import _read, _write, pushax
        .export _main

        .include "table.s"
        .include "classic.s"

SCENE_BYTES = hb_left_low - hb_kind

        .bss
answers: .res HB_OBJECTS
methods: .res 1

        .code
_main:  lda #0
        tax
        jsr pushax
        lda #<hb_kind
        ldx #>hb_kind
        jsr pushax
        lda #SCENE_BYTES
        ldx #0
        jsr _read
        cmp #SCENE_BYTES
        beq scene
        lda #0
        tax
        rts

scene:  ldx #HB_OBJECTS-1
        lda #0
:       sta answers,x
        dex
        bpl :-
        lda #METHODS
        sta methods

.macro  method routine
        lsr methods
        bcc :+
        jsr routine
:
.endmacro
        method use_classic
        method use_test
        method use_scan
        method use_tip

        lda #1
        ldx #0
        jsr pushax
        lda #<answers
        ldx #>answers
        jsr pushax
        lda #HB_OBJECTS
        ldx #0
        jsr _write
        jmp _main

.macro  note flag
        lda answers,x
        ora #flag
        sta answers,x
.endmacro

.macro  build_and_test build, test, flag
        ldx #HB_OBJECTS-1
:       jsr build
        dex
        bpl :-
        ldx #HB_OBJECTS-1
        ldy #0
:       jsr test
        bcc :+
        note flag
:       dex
        bne :--
        rts
.endmacro

use_classic:
        build_and_test classic_build, classic_test, 1

use_test:
        build_and_test hb_build, hb_test, 2

use_scan:
        jsr hb_scan
        bcc :++
:       note 4
        jsr hb_scan_next
        bcs :-
:       rts

use_tip:
        build_and_test hb_build, hb_tip, 8
