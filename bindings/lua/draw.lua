---@class hitbox.World
local World = shared.World

---@alias hitbox.Drawn { role: string, shape: hitbox.Shape, x: number, y: number, touching: boolean }

local COLOURS = { hit = { 1, 0.22, 0.28 }, hurt = { 0.34, 0.71, 0.91 }, solid = { 0.6, 0.6, 0.6 } }
local USUAL, TOUCHING = { 0.9, 0.62, 0 }, { 1, 1, 1 }
local START, END = new("int[1]"), new("int[1]")

-- The library calls this back, so it only gathers: an error must not pass through C.
local gathered, failure
local gather = ffi.cast("void (*)(void *, const hb_drawn *)", function(_, part)
    local read, shape = pcall(shared.read_shape, part.shape)
    if not read then failure = shape end
    local role = ffi.string(part.role)
    gathered[#gathered + 1] = { role = role, shape = shape, x = part.at.x, y = part.at.y, touching = part.touching }
end)

---Every part that is switched on, as it collides. Give a view's corners to leave out the rest.
---@param x0? number
---@param y0? number
---@param x1? number
---@param y1? number
---@return hitbox.Drawn[]
function World:parts(x0, y0, x1, y1)
    local options = new("hb_draw_options")
    options.shape, options.view_min, options.view_max = gather, { x0 or 0, y0 or 0 }, { x1 or 0, y1 or 0 }
    local parts = {}
    gathered, failure = parts, nil
    check(C.hb_world_draw(shared.with_bullets(self), options, ERROR))
    gathered = nil
    if failure then error(failure, 0) end
    return parts
end
jit.off(World.parts) -- Compiled code may not be called back.

---@param shape hitbox.Shape
local function draw_shape(shape)
    local graphics, points = love.graphics, shape:points()
    local x0, y0, x1, y1 = unpack(points)
    if shape.mask then
        for y = 0, shape.mask.height - 1 do
            END[0] = 0
            while C.hb_mask_find_run(pointer_of(shape.mask, "Mask"), END[0], y, START, END) do
                graphics.rectangle("fill", x0 + START[0], y0 + y, END[0] - START[0], 1)
            end
        end
        shape.mask:release()
    elseif shape.type == "box" then
        graphics.rectangle("fill", x0, y0, x1 - x0, y1 - y0)
    elseif shape.type == "polygon" then
        graphics.polygon("fill", points)
    elseif shape.type == "capsule" then
        local radius = shape.radius
        graphics.translate(x0, y0)
        graphics.rotate(math.atan2(y1 - y0, x1 - x0))
        local length = math.sqrt((x1 - x0) ^ 2 + (y1 - y0) ^ 2)
        graphics.rectangle("fill", -radius, -radius, length + 2 * radius, 2 * radius, radius)
    else
        graphics.circle("fill", x0, y0, math.max(shape.radius, 0.5))
    end
end

---Shades every part with LÖVE, under its current transform: white while its actor touches something.
---@param x0? number The corners of the view, to leave out the rest.
---@param y0? number
---@param x1? number
---@param y1? number
function World:draw(x0, y0, x1, y1)
    for _, part in ipairs(self:parts(x0, y0, x1, y1)) do
        local colour = part.touching and TOUCHING or COLOURS[part.role] or USUAL
        love.graphics.push("all")
        love.graphics.setColor(colour[1], colour[2], colour[3], 0.55)
        love.graphics.translate(part.x, part.y)
        draw_shape(part.shape)
        love.graphics.pop()
    end
end
