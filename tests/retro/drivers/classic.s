; The usual pair of routines, to measure ours against. Their sums wrap at 256.

        .bss
box_left:   .res HB_OBJECTS
box_right:  .res HB_OBJECTS
box_top:    .res HB_OBJECTS
box_bottom: .res HB_OBJECTS

        .code
classic_build:
        ldy hb_kind,x
        lda hb_x,x
        clc
        adc hb_left,y
        sta box_left,x
        lda hb_x,x
        clc
        adc hb_right,y
        sta box_right,x
        lda hb_y,x
        clc
        adc hb_top,y
        sta box_top,x
        lda hb_y,x
        clc
        adc hb_bottom,y
        sta box_bottom,x
        rts

classic_test:
        lda box_right,x
        cmp box_left,y
        bcc :+
        lda box_right,y
        cmp box_left,x
        bcc :+
        lda box_bottom,x
        cmp box_top,y
        bcc :+
        lda box_bottom,y
        cmp box_top,x
:       rts
