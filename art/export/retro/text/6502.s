; The game keeps its objects in these arrays. Object 0 is the player. An object's kind is
; HB_KIND_... plus its frame, or HB_NONE while it is to hit nothing.

        .segment "BSS"
        .export hb_kind, hb_x, hb_y

hb_kind:        .res HB_OBJECTS
hb_y:           .res HB_OBJECTS
hb_x:           .res HB_OBJECTS
.if HB_WIDE_X
        .export hb_x_high
hb_x_high:      .res HB_OBJECTS
.endif

; What hb_build leaves: each edge plus 128, in 16 bits, so that none wraps at the screen's edge.

hb_left_low:    .res HB_OBJECTS
hb_left_high:   .res HB_OBJECTS
hb_right_low:   .res HB_OBJECTS
hb_right_high:  .res HB_OBJECTS
hb_top_low:     .res HB_OBJECTS
hb_top_high:    .res HB_OBJECTS
hb_bottom_low:  .res HB_OBJECTS
hb_bottom_high: .res HB_OBJECTS
hb_scratch:     .res 2

        .segment "CODE"
        .export hb_build, hb_test, hb_tip, hb_scan, hb_scan_from, hb_scan_next

; hb_build: works out the box of object X. Changes A and Y.

hb_build:
        ldy hb_kind,x
        clc                     ; No high byte overflows, so the carry stays clear.
        lda hb_left,y
        eor #$80
        adc hb_x,x
        sta hb_left_low,x
        lda #0
.if HB_WIDE_X
        adc hb_x_high,x
.else
        adc #0
.endif
        sta hb_left_high,x
        lda hb_right,y
        eor #$80
        adc hb_x,x
        sta hb_right_low,x
        lda #0
.if HB_WIDE_X
        adc hb_x_high,x
.else
        adc #0
.endif
        sta hb_right_high,x
        lda hb_top,y
        eor #$80
        adc hb_y,x
        sta hb_top_low,x
        lda #0
        adc #0
        sta hb_top_high,x
        lda hb_bottom,y
        eor #$80
        adc hb_y,x
        sta hb_bottom_low,x
        lda #0
        adc #0
        sta hb_bottom_high,x
        rts

; hb_test: sets the carry if the built boxes of objects X and Y share a pixel. Changes A.

hb_test:
        lda hb_right_low,x
        cmp hb_left_low,y
        lda hb_right_high,x
        sbc hb_left_high,y
        bcc hb_test_done
        lda hb_right_low,y
        cmp hb_left_low,x
        lda hb_right_high,y
        sbc hb_left_high,x
        bcc hb_test_done
        lda hb_bottom_low,x
        cmp hb_top_low,y
        lda hb_bottom_high,x
        sbc hb_top_high,y
        bcc hb_test_done
        lda hb_bottom_low,y
        cmp hb_top_low,x
        lda hb_bottom_high,y
        sbc hb_top_high,x
hb_test_done:
        rts

; hb_tip: sets the carry if the position of object Y, a missile whose origin is its tip, lies in
; the built box of object X. Changes A.

hb_tip:
        lda hb_x,y
        clc
        adc #$80
        sta hb_scratch
        lda #0
.if HB_WIDE_X
        adc hb_x_high,y
.else
        adc #0
.endif
        sta hb_scratch+1
        lda hb_scratch
        cmp hb_left_low,x
        lda hb_scratch+1
        sbc hb_left_high,x
        bcc hb_tip_done
        lda hb_right_low,x
        cmp hb_scratch
        lda hb_right_high,x
        sbc hb_scratch+1
        bcc hb_tip_done
        lda hb_y,y
        adc #$7f                ; And the carry: 128.
        sta hb_scratch
        lda #0
        adc #0
        sta hb_scratch+1
        lda hb_scratch
        cmp hb_top_low,x
        lda hb_scratch+1
        sbc hb_top_high,x
        bcc hb_tip_done
        lda hb_bottom_low,x
        cmp hb_scratch
        lda hb_bottom_high,x
        sbc hb_scratch+1
hb_tip_done:
        rts

; hb_scan: looks for an object that touches the player, from the last down to 1. No box need be
; built. Sets the carry if it finds one, with its number in X. Changes A, X and Y.
; hb_scan_next: carries on below object X.
; hb_scan_from: as hb_scan, with object Y as the player, and starting at object X.
;
; An axis costs one subtraction, one sum and one comparison: the sums allow for the carry that the
; subtraction leaves. The scan rewrites its own operands, so it must be in RAM.

hb_scan:
        ldy #0
        ldx #HB_OBJECTS-1
hb_scan_from:
        lda hb_x,y
        sta hb_player_x+1
.if HB_WIDE_X
        lda hb_x_high,y
        sta hb_player_x_high+1
.endif
        lda hb_y,y
        sta hb_player_y+1
        lda hb_kind,y
        tay
        lda hb_row_high,y       ; Point at each of the four arrays in the player's row.
        sta hb_x_sum+2
        lda hb_row_low,y
        sta hb_x_sum+1
        ldy hb_x_sum+2
        clc
        adc #HB_ENTRIES
        bcc hb_set_x_span
        iny
        clc
hb_set_x_span:
        sta hb_x_span+1
        sty hb_x_span+2
        adc #HB_ENTRIES
        bcc hb_set_y_sum
        iny
        clc
hb_set_y_sum:
        sta hb_y_sum+1
        sty hb_y_sum+2
        adc #HB_ENTRIES
        bcc hb_set_y_span
        iny
hb_set_y_span:
        sta hb_y_span+1
        sty hb_y_span+2
        sec
hb_scan_object:
        ldy hb_kind,x
        lda hb_x,x
hb_player_x:
        sbc #0
.if HB_WIDE_X
        clc                     ; The low bytes' carry is not the sign of the distance.
.endif
hb_x_sum:
        adc $ffff,y
hb_x_span:
        cmp $ffff,y
        bcc hb_scan_y
hb_scan_on:
        dex
        bne hb_scan_object
        clc
        rts
hb_scan_y:
        lda hb_y,x
        sec
hb_player_y:
        sbc #0
hb_y_sum:
        adc $ffff,y
hb_y_span:
        cmp $ffff,y
        bcs hb_scan_on

; Bytes wrap, so this is either a hit or 256 away from one. In a hit, each distance fits a signed
; byte.

        lda hb_y,x
        sec
        sbc hb_player_y+1
        bcs hb_check_y
        eor #$80
hb_check_y:
        bmi hb_scan_next
        lda hb_x,x
        sec
        sbc hb_player_x+1
.if HB_WIDE_X
        tay
        lda hb_x_high,x
hb_player_x_high:
        sbc #0
        cpy #$80
        adc #0
        bne hb_scan_next
.else
        bcs hb_check_x
        eor #$80
hb_check_x:
        bmi hb_scan_next
.endif
        sec
        rts
hb_scan_next:
        sec
        bcs hb_scan_on
