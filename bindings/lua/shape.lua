---Offsets from an origin. It never changes.
---@class hitbox.Shape
---@field type "point"|"box"|"circle"|"capsule"|"polygon"|"mask"
---@field radius number
---@field mask hitbox.Mask?
local Shape = class("Shape")

local TYPES = { "point", "box", "circle", "capsule", "polygon", "mask" }
local MASK, POSE = new("hb_mask *[1]"), new("hb_pose")
local IMPACT, PENETRATION = new("hb_impact"), new("hb_penetration")

---@return hitbox.Shape
local function wrap(struct, mask)
    local kind = TYPES[tonumber(struct.type)]
    if not kind then
        fail("a shape must be convex, of up to 16 vertices, within %d px, and have no negative radius", C.HB_MAX_EXTENT)
    end
    return setmetatable({ _struct = struct, type = kind, radius = struct.radius, mask = mask }, Shape)
end

---@param shape hitbox.Shape
local function struct_of(shape)
    if expect(shape, "Shape").mask then pointer_of(shape.mask, "Mask") end
    return (shape --[[@as any]])._struct
end
shared.struct_of = struct_of

---A mask that a table or a map owns is copied, so that the shape can outlive it.
function shared.read_shape(struct)
    local copy = new("hb_shape", struct)
    if copy.mask == nil then return wrap(copy) end
    check(C.hb_mask_transform(copy.mask, fill(POSE), MASK, ERROR))
    copy.mask = MASK[0]
    return wrap(copy, shared.adopt_mask(MASK))
end

---@param part { role: string, shape: hitbox.Shape }
function shared.write_part(struct, part)
    struct.role, struct.shape = text(part.role), struct_of(part.shape)
end

---@param x? number
---@param y? number
function hb.point(x, y) return wrap(C.hb_point(number(x or 0), number(y or 0))) end

---Two corners, and not a corner and a size: box(0, 0, 10, 10) covers pixels 0 to 9.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
function hb.box(x0, y0, x1, y1) return wrap(C.hb_box(number(x0), number(y0), number(x1), number(y1))) end

---Covers pixels x0 to x1 and y0 to y1, both ends included.
---@param x0 integer
---@param y0 integer
---@param x1 integer
---@param y1 integer
function hb.box_inclusive(x0, y0, x1, y1) return wrap(C.hb_box_inclusive(integer(x0), integer(y0), integer(x1), integer(y1))) end

---@param x number
---@param y number
---@param radius number
function hb.circle(x, y, radius) return wrap(C.hb_circle(number(x), number(y), number(radius))) end

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius number
function hb.capsule(x0, y0, x1, y1, radius)
    return wrap(C.hb_capsule(number(x0), number(y0), number(x1), number(y1), number(radius)))
end

---Convex, with 3 to 16 vertices.
---@param vertices number[] As LÖVE has them: x1, y1, x2, y2 and so on.
function hb.polygon(vertices)
    local floats = new("float[?]", #vertices + 1)
    for i = 1, #vertices + #vertices % 2 do floats[i - 1] = number(vertices[i]) end
    local shape = C.hb_polygon(ffi.cast("hb_vec2 *", floats), #vertices / 2)
    floats[0] = 0 -- Keeps it from being collected during the call.
    return wrap(shape)
end

---A mask with its top-left pixel at (x, y).
---@param mask hitbox.Mask
---@param x? integer
---@param y? integer
function hb.pixels(mask, x, y)
    return wrap(C.hb_pixels(pointer_of(mask, "Mask"), integer(x or 0), integer(y or 0)), mask)
end

---A cone or a ring, as this many convex shapes.
---@param arc hitbox.Arc
---@param count? integer
---@return hitbox.Shape[]
function hb.arc(arc, count)
    count = integer(count or 1)
    local structs, shapes = new("hb_part[?]", math.max(math.min(count, C.HB_MAX_FRAME_PARTS), 0)), {}
    check(C.hb_arc_parts(fill(new("hb_arc"), arc), "arc", structs, count, ERROR))
    for i = 1, count do shapes[i] = shared.read_shape(structs[i - 1].shape) end
    return shapes
end

---As LÖVE has them: x1, y1, x2, y2 and so on.
---@return number[]
function Shape:points()
    local struct, points = struct_of(self), {}
    for i = 0, struct.count - 1 do
        points[2 * i + 1], points[2 * i + 2] = struct.points[i].x, struct.points[i].y
    end
    return points
end

---The smallest box around it. Nothing if it has no area.
---@return number? x0, number? y0, number? x1, number? y1
function Shape:bounds()
    local min, max = new("hb_vec2"), new("hb_vec2")
    if C.hb_shape_bounds(struct_of(self), min, max) then return min.x, min.y, max.x, max.y end
    return nil, nil, nil, nil
end

---Flipped, scaled and turned about its origin.
---@param pose hitbox.Pose
function Shape:posed(pose)
    local struct = new("hb_shape")
    check(C.hb_shape_pose(struct_of(self), fill(POSE, pose), struct, MASK, ERROR))
    return wrap(struct, MASK[0] ~= nil and shared.adopt_mask(MASK) or nil)
end

---Whether two shapes share area.
---@param a hitbox.Shape
---@param ax number
---@param ay number
---@param b hitbox.Shape
---@param bx number
---@param by number
---@return boolean
function hb.overlap(a, ax, ay, b, bx, by)
    return C.hb_overlap_xy(struct_of(a), number(ax), number(ay), struct_of(b), number(bx), number(by))
end

---The shortest move of a that parts two shapes, and a point that they share. Nothing if they miss.
---@param a hitbox.Shape
---@param ax number
---@param ay number
---@param b hitbox.Shape
---@param bx number
---@param by number
---@return number? push_x, number? push_y, number? x, number? y
function hb.penetrate(a, ax, ay, b, bx, by)
    local it = PENETRATION
    if C.hb_penetrate_xy(struct_of(a), number(ax), number(ay), struct_of(b), number(bx), number(by), it) then
        return it.push.x, it.push.y, it.point.x, it.point.y
    end
    return nil, nil, nil, nil
end

---The first touch as a goes from (x0, y0) to (x1, y1). Nothing if it misses.
---@param a hitbox.Shape
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param b hitbox.Shape
---@param bx number
---@param by number
---@param bx1? number Where b goes, if it moves too.
---@param by1? number
---@return number? time, number? x, number? y, number? normal_x, number? normal_y
function hb.sweep(a, x0, y0, x1, y1, b, bx, by, bx1, by1)
    local it = IMPACT
    if C.hb_sweep_xy(struct_of(a), number(x0), number(y0), number(x1), number(y1),
            struct_of(b), number(bx), number(by), number(bx1 or bx), number(by1 or by), it) then
        return it.time, it.point.x, it.point.y, it.normal.x, it.normal.y
    end
    return nil, nil, nil, nil, nil
end

shared.ray = hb.point(0, 0)

---The same for a ray.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param shape hitbox.Shape
---@param x number
---@param y number
---@return number? time, number? x, number? y, number? normal_x, number? normal_y
function hb.ray(x0, y0, x1, y1, shape, x, y) return hb.sweep(shared.ray, x0, y0, x1, y1, shape, x, y) end
