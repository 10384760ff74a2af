* An object is three words. Its position is within 16383 of zero, and its kind is HB_KIND_...
* plus its frame, or HB_NONE while it is to hit nothing.

HB_X            equ     0
HB_Y            equ     2
HB_KIND         equ     4
HB_OBJECT_SIZE  equ     6

        xdef    hb_build,hb_test,hb_tip,hb_masks,hb_any,hb_find

* hb_build: gives the box of object (a0) in d0-d3: left, top, right and bottom, all inclusive.
* Leaves its entry in a2.

hb_build:
        move.w  HB_KIND(a0),d0
        lsl.w   #4,d0
        lea     hb_entries(pc),a2
        adda.w  d0,a2
        movem.w (a2),d0-d3
        add.w   (a0),d0
        add.w   HB_Y(a0),d1
        add.w   (a0),d2
        add.w   HB_Y(a0),d3
        rts

* The three tests set the carry for a hit. They change d0-d7 and a2-a5.
*
* hb_test: do the boxes of objects (a0) and (a1) share a pixel?

hb_test:
        bsr     hb_build
        move.w  HB_KIND(a1),d4
        lsl.w   #4,d4
        lea     hb_entries(pc),a3
        adda.w  d4,a3
        movem.w (a3),d4-d7
        add.w   (a1),d4
        cmp.w   d4,d2
        blt.s   hb_miss
        add.w   (a1),d6
        cmp.w   d0,d6
        blt.s   hb_miss
        add.w   HB_Y(a1),d5
        cmp.w   d5,d3
        blt.s   hb_miss
        add.w   HB_Y(a1),d7
        cmp.w   d1,d7
        blt.s   hb_miss
hb_hit:
        ori.b   #1,ccr
        rts
hb_miss:
        moveq   #0,d0
        rts

* hb_tip: is the point (d0, d1) on a set pixel of object (a0)?

hb_tip:
        move.w  d0,d4
        move.w  d1,d5
        bsr     hb_build
        cmp.w   d4,d2
        blt.s   hb_miss
        cmp.w   d5,d3
        blt.s   hb_miss
        sub.w   d0,d4
        blt.s   hb_miss
        sub.w   d1,d5
        blt.s   hb_miss
        mulu.w  HB_STRIDE(a2),d5
        add.l   HB_PLANE(a2),d5
        lea     hb_entries(pc),a2
        adda.l  d5,a2
        move.w  d4,d0
        lsr.w   #3,d0
        not.w   d4                      ; The leftmost pixel is bit 7.
        btst    d4,0(a2,d0.w)
        bne.s   hb_hit
        moveq   #0,d0
        rts

* hb_masks: do objects (a0) and (a1) share a set pixel?

hb_masks:
        bsr     hb_test                 ; A hit leaves the boxes in d0-d7, the entries in a2-a3.
        bcs.s   hb_masks_near
        rts
hb_masks_near:
        cmp.w   d0,d4                   ; Make the first mask the one further left.
        bge.s   hb_masks_right
        exg     d0,d4
        exg     d1,d5
        exg     a2,a3
hb_masks_right:
        cmp.w   d2,d6
        bge.s   hb_masks_bottom
        move.w  d6,d2
hb_masks_bottom:
        cmp.w   d3,d7
        bge.s   hb_masks_planes
        move.w  d7,d3
hb_masks_planes:
        sub.w   d4,d2
        lsr.w   #4,d2                   ; Words of the second mask to test, less one.
        sub.w   d0,d4                   ; Where it starts in the first.
        move.w  HB_STRIDE(a2),d6
        move.w  HB_STRIDE(a3),d7
        lea     hb_entries(pc),a4
        movea.l HB_PLANE(a2),a2
        adda.l  a4,a2
        movea.l HB_PLANE(a3),a3
        adda.l  a4,a3
        sub.w   d1,d5                   ; Skip the rows that only the higher mask has.
        blt.s   hb_masks_second_higher
        add.w   d5,d1
        mulu.w  d6,d5
        adda.l  d5,a2
        bra.s   hb_masks_start
hb_masks_second_higher:
        neg.w   d5
        mulu.w  d7,d5
        adda.l  d5,a3
hb_masks_start:
        sub.w   d1,d3                   ; Rows to test, less one.
        move.w  d4,d0
        lsr.w   #4,d0
        add.w   d0,d0
        adda.w  d0,a2
        andi.w  #15,d4
hb_masks_column:
        movea.l a2,a4
        movea.l a3,a5
        move.w  d3,d1
hb_masks_row:
        move.l  (a4),d0                 ; The spare word ends each row, so this stays inside it.
        lsl.l   d4,d0
        swap    d0
        and.w   (a5),d0
        adda.w  d6,a4
        adda.w  d7,a5
        dbne    d1,hb_masks_row
        bne     hb_hit
        addq.l  #2,a2
        addq.l  #2,a3
        dbra    d2,hb_masks_column
        moveq   #0,d0
        rts

* hb_any: might any missile touch any alien? a0 points at d0 missiles, at most 32, and a1 at d1
* aliens. Bit N of d0.l is set if missile N shares a 16x16 cell with an alien, and Z is set if no
* bit is. A missile whose bit is clear touches nothing. Changes d0-d7 and a2-a5.

hb_any:
        move.w  d0,d6
        move.w  d1,d7
        movea.l a0,a5
        moveq   #0,d0                   ; A grid of 32x32 cells on the stack, a long for each row.
        moveq   #7,d1
hb_any_clear:
        move.l  d0,-(sp)
        move.l  d0,-(sp)
        move.l  d0,-(sp)
        move.l  d0,-(sp)
        dbra    d1,hb_any_clear
        movea.l a1,a0
        bra.s   hb_any_next_alien
hb_any_alien:
        bsr.s   hb_units
        addq.l  #HB_OBJECT_SIZE,a0
        bmi.s   hb_any_next_alien
hb_any_mark:
        andi.w  #124,d1
        or.l    d4,0(sp,d1.w)
        addq.w  #4,d1
        dbra    d3,hb_any_mark
hb_any_next_alien:
        dbra    d7,hb_any_alien

        moveq   #0,d7
        move.w  d6,d0                   ; Start past the last missile, and end on the first.
        mulu.w  #HB_OBJECT_SIZE,d0
        lea     0(a5,d0.w),a0
        bra.s   hb_any_next_missile
hb_any_missile:
        subq.l  #HB_OBJECT_SIZE,a0
        add.l   d7,d7
        bsr.s   hb_units
        bmi.s   hb_any_next_missile
        moveq   #0,d0
hb_any_look:
        andi.w  #124,d1
        or.l    0(sp,d1.w),d0
        addq.w  #4,d1
        dbra    d3,hb_any_look
        and.l   d4,d0
        beq.s   hb_any_next_missile
        addq.l  #1,d7
hb_any_next_missile:
        dbra    d6,hb_any_missile
        lea     128(sp),sp
        move.l  d7,d0
        rts

* The cells under object (a0): a bit for each column in d4, four times the first row in d1, and
* the number of rows less one in d3. N is set if it has none. The grid wraps at 512 pixels, which
* can only add suspects.

hb_units:
        bsr     hb_build
        asr.w   #4,d0
        asr.w   #4,d2
        sub.w   d0,d2
        moveq   #-1,d4
        cmpi.w  #31,d2
        bcc.s   hb_cells_rows
        moveq   #2,d4
        lsl.l   d2,d4
        subq.l  #1,d4
        andi.w  #31,d0
        rol.l   d0,d4
hb_cells_rows:
        asr.w   #4,d1
        asr.w   #4,d3
        move.w  d1,d0
        lsl.w   #2,d1
        sub.w   d0,d3
        rts

* hb_find: which missiles touch which aliens? Takes what hb_any takes, and tests masks only for
* the missiles that hb_any suspects. Bit N of d0.l is set if missile N hit, and Z is set if none
* did. Word N at a2 then holds the number of the first alien that it hit; the other words are left
* alone. Changes d0-d7 and a0-a5.

hb_suspects     equ     0
hb_missile_bit  equ     4
hb_aliens       equ     8
hb_answer       equ     12
hb_alien_count  equ     16
hb_aliens_left  equ     18
hb_locals_size  equ     20

hb_find:
        lea     -hb_locals_size(sp),sp
        move.l  a1,hb_aliens(sp)
        move.l  a2,hb_answer(sp)
        move.w  d1,hb_alien_count(sp)
        bsr     hb_any
        move.l  d0,hb_suspects(sp)
        moveq   #1,d1
hb_find_missile:
        move.l  hb_suspects(sp),d0
        cmp.l   d1,d0
        bcs     hb_find_done            ; No suspect is left from this one up.
        and.l   d1,d0
        beq     hb_find_next_missile
        move.l  d1,hb_missile_bit(sp)
        movea.l hb_aliens(sp),a1
        move.w  hb_alien_count(sp),d7
        subq.w  #1,d7                   ; There is one, or nothing would be a suspect.
        bsr     hb_build
        lea     hb_entries(pc),a5
hb_find_alien:
        move.w  HB_KIND(a1),d4          ; As hb_test, with the missile's box built only once.
        lsl.w   #4,d4
        lea     0(a5,d4.w),a3
        movem.w (a1),d4-d5
        move.w  d4,d6
        add.w   (a3)+,d6
        cmp.w   d6,d2
        blt.s   hb_find_next_alien
        move.w  d5,d6
        add.w   (a3)+,d6
        cmp.w   d6,d3
        blt.s   hb_find_next_alien
        add.w   (a3)+,d4
        cmp.w   d0,d4
        blt.s   hb_find_next_alien
        add.w   (a3),d5
        cmp.w   d1,d5
        blt.s   hb_find_next_alien
        move.w  d7,hb_aliens_left(sp)
        bsr     hb_masks
        bcs.s   hb_find_hit
        move.w  hb_aliens_left(sp),d7
        bsr     hb_build
        lea     hb_entries(pc),a5
hb_find_next_alien:
        addq.l  #HB_OBJECT_SIZE,a1
        dbra    d7,hb_find_alien
        move.l  hb_missile_bit(sp),d1
        eor.l   d1,hb_suspects(sp)
        bra.s   hb_find_next_missile
hb_find_hit:
        move.w  hb_alien_count(sp),d0
        sub.w   hb_aliens_left(sp),d0
        subq.w  #1,d0
        movea.l hb_answer(sp),a2
        move.w  d0,(a2)
        move.l  hb_missile_bit(sp),d1
hb_find_next_missile:
        addq.l  #HB_OBJECT_SIZE,a0
        addq.l  #2,hb_answer(sp)
        add.l   d1,d1
        bne     hb_find_missile
hb_find_done:
        move.l  hb_suspects(sp),d0
        lea     hb_locals_size(sp),sp
        rts
