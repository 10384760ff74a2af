# Builds $(OUT)/dodge.prg with cc65.
HITBOX ?= ../../build/hitbox
OUT ?= ../../build/c64

SPRITES := $(OUT)/ship.bin $(OUT)/rock.bin $(OUT)/saucer.bin

$(OUT)/dodge.prg: dodge.s $(OUT)/hitboxes.s $(SPRITES)
	ca65 -t c64 -I $(OUT) --bin-include-dir $(OUT) dodge.s -o $(OUT)/dodge.o
	ld65 -C c64-asm.cfg -u __EXEHDR__ -Ln $(OUT)/dodge.labels $(OUT)/dodge.o c64.lib -o $@

$(OUT)/hitboxes.s: $(SPRITES)
	$(HITBOX) bake $(SPRITES) --shape box --routines --wide-x --objects 8 --player ship -o $@

# A sprite editor would save these files.
$(OUT)/%.bin: art/%.s
	mkdir -p $(OUT)
	ca65 $< -o $(OUT)/$*.o
	ld65 -t none $(OUT)/$*.o -o $@
