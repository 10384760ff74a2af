---One bit for each pixel of a picture. It never changes, and does not keep the picture.
---@class hitbox.Mask: hitbox.Object
---@field width integer
---@field height integer
local Mask = class("Mask")
Mask.release = release_object

local OUT, POSE, X, Y, TIME = new("hb_mask *[1]"), new("hb_pose"), new("int[1]"), new("int[1]"), new("float[1]")

---@return hitbox.Mask
local function adopt(out)
    return own({ width = C.hb_mask_width(out[0]), height = C.hb_mask_height(out[0]) }, Mask, out, C.hb_mask_destroy)
end
shared.adopt_mask = adopt

---@param rows string[]
local function rgba_of(rows)
    local width = #text(rows[1])
    for y, row in ipairs(rows) do
        if #text(row) ~= width or row:find("[^#.]") then fail('row %d must be %d of "#" and "."', y, width) end
    end
    return table.concat(rows):gsub(".", { ["#"] = "\255\255\255\255", ["."] = "\0\0\0\0" }), width, #rows
end

---@class hitbox.MaskOptions
---@field alpha_threshold? integer A pixel is set when its alpha is above this. The default is 0.
---@field key? integer Pixels of this colour, 0xRRGGBB, are clear.
---@field region? integer[] One frame of a sheet: x, y, width and height.

---@param source any LÖVE's ImageData, or rows of "#" and ".".
---@param options? hitbox.MaskOptions
---@return hitbox.Mask
function hb.mask(source, options)
    local rgba, width, height
    if type(source) == "table" then
        rgba, width, height = rgba_of(source)
    elseif type(source) == "userdata" and source.typeOf and source:typeOf("ImageData") and source:getFormat() == "rgba8" then
        rgba, width, height = source:getString(), source:getDimensions()
    else
        fail("expected rgba8 ImageData or rows of text, got %s", tostring(source))
    end
    local all = { region = { 0, 0, width, height } }
    for key, value in pairs(options or {}) do all[key] = value end
    local x, y, across, down = unpack(all.region)
    if integer(x) < 0 or integer(y) < 0 or x + integer(across) > width or y + integer(down) > height then
        fail("the region does not lie within the picture")
    end
    all.region, all.use_key, all.stride = nil, all.key ~= nil, 4 * width
    local how = fill(new("hb_mask_options"), all)
    check(C.hb_mask_from_rgba(rgba:sub(4 * (y * width + x) + 1), across, down, how, OUT, ERROR))
    return adopt(OUT)
end

---How many pixels are set.
---@return integer
function Mask:area()
    return tonumber(C.hb_mask_area(pointer_of(self, "Mask"))) --[[@as integer]]
end

---The smallest box that holds every set pixel.
---@return integer x0, integer y0, integer x1, integer y1
function Mask:bounds()
    local box = C.hb_mask_bounds(pointer_of(self, "Mask"))
    return box.x0, box.y0, box.x1, box.y1
end

---@param x integer From 0, as in ImageData.
---@param y integer
---@return boolean
function Mask:get(x, y)
    return C.hb_mask_get(pointer_of(self, "Mask"), integer(x), integer(y))
end

---Whether they share a pixel when the other's top-left is at (dx, dy).
---@param other hitbox.Mask
---@param dx integer
---@param dy integer
---@return boolean
function Mask:overlap(other, dx, dy)
    return C.hb_mask_overlap(pointer_of(self, "Mask"), pointer_of(other, "Mask"), integer(dx), integer(dy))
end

---@param other hitbox.Mask
---@param dx integer
---@param dy integer
---@return integer
function Mask:overlap_area(other, dx, dy)
    local area = C.hb_mask_overlap_area(pointer_of(self, "Mask"), pointer_of(other, "Mask"), integer(dx), integer(dy))
    return tonumber(area) --[[@as integer]]
end

---The first shared pixel in reading order, as one of this mask's.
---@param other hitbox.Mask
---@param dx integer
---@param dy integer
---@return integer? x, integer? y
function Mask:overlap_first(other, dx, dy)
    local a, b = pointer_of(self, "Mask"), pointer_of(other, "Mask")
    if C.hb_mask_overlap_first(a, b, integer(dx), integer(dy), X, Y) then return X[0], Y[0] end
    return nil, nil
end

---A flipped, scaled or turned copy. To keep an origin, pose a shape.
---@param pose hitbox.Pose
function Mask:posed(pose)
    check(C.hb_mask_transform(pointer_of(self, "Mask"), fill(POSE, pose), OUT, ERROR))
    return adopt(OUT)
end

---A copy that gains this many pixels on each side.
---@param pixels integer
function Mask:grown(pixels)
    check(C.hb_mask_grow(pointer_of(self, "Mask"), integer(pixels), OUT, ERROR))
    return adopt(OUT)
end

---A copy of the same size, with this many pixels worn away.
---@param pixels integer
function Mask:shrunk(pixels)
    check(C.hb_mask_shrink(pointer_of(self, "Mask"), integer(pixels), OUT, ERROR))
    return adopt(OUT)
end

---Every answer for two masks, worked out beforehand.
---@class hitbox.PairTable: hitbox.Object
local PairTable = class("PairTable")
PairTable.release = release_object

---@param a hitbox.Mask
---@param b hitbox.Mask
---@return hitbox.PairTable
function hb.pair_table(a, b)
    local out = new("hb_pair *[1]")
    check(C.hb_pair_create(pointer_of(a, "Mask"), pointer_of(b, "Mask"), out, ERROR))
    return own({}, PairTable, out, C.hb_pair_destroy)
end

---@param dx integer
---@param dy integer
---@return boolean
function PairTable:overlap(dx, dy)
    return C.hb_pair_overlap(pointer_of(self, "PairTable"), integer(dx), integer(dy))
end

---When they first touch as b's offset changes, from 0 to 1. Nil if they do not.
---@param dx0 integer
---@param dy0 integer
---@param dx1 integer
---@param dy1 integer
---@return number?
function PairTable:sweep(dx0, dy0, dx1, dy1)
    local hit = C.hb_pair_sweep(pointer_of(self, "PairTable"), integer(dx0), integer(dy0), integer(dx1), integer(dy1), TIME)
    return hit and TIME[0] or nil
end
