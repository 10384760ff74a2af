---@class hitbox.Label
---@field id? integer
---@field name? string
---@field class_name? string
---@field data? hitbox.Data

---@class hitbox.Tile: hitbox.Label
---@field parts hitbox.Part[] Offsets from its top-left.

---@class hitbox.Layer: hitbox.Label
---@field cells integer[][] Rows of tile numbers. Zero is empty.
---@field offset_x? integer
---@field offset_y? integer

---@class hitbox.Entity: hitbox.Label
---@field x number
---@field y number
---@field parts? hitbox.Part[] Offsets from its place. With none it is a marker. They are not read back.
---@field width? number
---@field height? number
---@field angle? number
---@field points? number[] A line or an outline, such as a lift's route.

---@class hitbox.Level: hitbox.Label
---@field cell_width integer
---@field cell_height integer
---@field tiles? hitbox.Tile[]
---@field layers? hitbox.Layer[]
---@field entities? hitbox.Entity[]

---A cell's part, or an entity's. For a sweep it also says when, and where.
---@class hitbox.MapPart
---@field role string
---@field label hitbox.Label That of its tile or entity.
---@field entity? hitbox.Entity
---@field layer? integer
---@field cell_x? integer
---@field cell_y? integer
---@field part integer
---@field time? number
---@field x? number
---@field y? number
---@field normal_x? number
---@field normal_y? number

---What a walker stands on or has bumped: an actor, or else a part of the map.
---@alias hitbox.Surface { actor?: hitbox.Actor, part?: hitbox.MapPart }

---What a walk met. The next walk writes over it.
---@class hitbox.Walked
---@field floor hitbox.Surface|false
---@field wall hitbox.Surface|false
---@field ceiling hitbox.Surface|false
---@field pushed_out boolean
---@field stuck boolean
---@field floor_normal_x number
---@field floor_normal_y number
---@field wall_normal_x number
---@field wall_normal_y number

---Layers of tiles, and entities that stand free of the grid.
---@class hitbox.TileMap: hitbox.Object
---@field cell_width integer
---@field cell_height integer
---@field layers hitbox.Label[]
---@field entities hitbox.Entity[]
---@field data hitbox.Data
---@field tiles hitbox.Label[]
---@field package _pointer any Good for as long as a world borrows it, which may be after its release.
local TileMap = class("TileMap")
TileMap.release = release_object

local OUT, OPTIONS, WALKED = new("hb_map *[1]"), new("hb_move_options"), new("hb_walked")
local PARTS, HITS, HIT, NORMAL = answers_of("hb_map_part"), answers_of("hb_map_hit"), new("hb_map_hit"), new("hb_vec2")
local NO_LABEL = { id = 0, name = "", class_name = "", data = {} }

local function read_label(struct)
    return {
        id = struct.id, name = ffi.string(struct.name), class_name = ffi.string(struct.class_name), data = read_data(struct.data),
    }
end

local function read_entity(pointer, i)
    local struct = new("hb_map_entity")
    C.hb_map_get_entity(pointer, i, struct)
    local entity = read_label(struct.label)
    entity.x, entity.y, entity.width, entity.height = struct.at.x, struct.at.y, struct.size.x, struct.size.y
    entity.angle, entity.points, entity._number = struct.angle, {}, i
    for j = 0, struct.point_count - 1 do
        entity.points[2 * j + 1], entity.points[2 * j + 2] = struct.points[j].x, struct.points[j].y
    end
    return entity
end

---@return hitbox.TileMap
local function adopt()
    local pointer = OUT[0]
    local info = C.hb_map_get_info(pointer)
    local self = { cell_width = info.cell_width, cell_height = info.cell_height, layers = {}, entities = {}, tiles = {} }
    self._pointer = pointer
    self.data = read_label(C.hb_map_label_of(pointer, C.HB_LABEL_MAP, 0)).data
    for i = 1, info.tile_count do self.tiles[i] = read_label(C.hb_map_label_of(pointer, C.HB_LABEL_TILE, i)) end
    for i = 1, info.layer_count do self.layers[i] = read_label(C.hb_map_label_of(pointer, C.HB_LABEL_LAYER, i - 1)) end
    for i = 1, C.hb_map_entity_count(pointer) do self.entities[i] = read_entity(pointer, i - 1) end
    return own(self, TileMap, OUT, C.hb_map_destroy)
end

---@param label hitbox.Label
local function write_label(struct, label)
    struct.id, struct.name, struct.class_name = label.id or 0, label.name, label.class_name
    write_data(struct.data, label.data)
end

---@param layer hitbox.Layer
local function write_layer(struct, layer)
    struct.name, struct.offset_x, struct.offset_y = layer.name, integer(layer.offset_x or 0), integer(layer.offset_y or 0)
    struct.blocks, struct.block_count = array_of("hb_cell_block", { layer.cells }, function(block, rows)
        local width = #rows[1]
        local cells = new("hb_cell[?]", width * #rows)
        kept[#kept + 1] = cells
        for y, row in ipairs(rows) do
            if #row ~= width then fail("a layer's rows must be of one length") end
            for x = 1, width do cells[(y - 1) * width + x - 1] = number(row[x]) end
        end
        block.width, block.height, block.cells = width, #rows, cells
    end)
end

---@param numbers number[]
local function write_points(numbers)
    local points = {}
    for i = 1, #numbers, 2 do points[#points + 1] = { number(numbers[i]), number(numbers[i + 1]) } end
    return array_of("hb_vec2", points, function(struct, point) struct.x, struct.y = unpack(point) end)
end

---@param level hitbox.Level
function hb.tile_map(level)
    local desc, about, objects = new("hb_map_desc"), new("hb_map_metadata"), {}
    kept = { level, about }
    desc.cell_width, desc.cell_height = integer(level.cell_width), integer(level.cell_height)
    desc.tiles, desc.tile_count = array_of("hb_tile", level.tiles or {}, function(struct, tile)
        struct.parts, struct.part_count = array_of("hb_part", tile.parts, shared.write_part)
    end)
    desc.layers, desc.layer_count = array_of("hb_tile_layer", level.layers or {}, write_layer)
    write_label(about.map, level)
    about.tiles = array_of("hb_map_label", level.tiles or {}, write_label)
    about.layers = array_of("hb_map_label", level.layers or {}, write_label)
    about.entities, about.entity_count = array_of("hb_map_entity", level.entities or {}, function(struct, entity)
        write_label(struct.label, entity)
        struct.at, struct.object_count = { number(entity.x), number(entity.y) }, #(entity.parts or {})
        struct.size, struct.angle = { number(entity.width or 0), number(entity.height or 0) }, number(entity.angle or 0)
        struct.points, struct.point_count = write_points(entity.points or {})
        for _, part in ipairs(entity.parts or {}) do objects[#objects + 1] = { part, entity } end
    end)
    desc.objects, desc.object_count = array_of("hb_map_object", objects, function(struct, object)
        shared.write_part(struct.part, object[1])
        struct.at = { object[2].x, object[2].y }
    end)
    local status = C.hb_map_create(desc, new("hb_map_options", { metadata = about }), OUT, ERROR)
    kept = {}
    check(status)
    return adopt()
end

---@param bytes string What `hitbox bake level.tmx -o level.hbm` writes.
function hb.load_tile_map(bytes)
    check(C.hb_map_load(text(bytes), #bytes, nil, OUT, ERROR))
    return adopt()
end

---As it is now.
function TileMap:save() return saved(C.hb_map_save, self, "TileMap") end

---In order of first appearance.
---@return string[]
function TileMap:roles()
    local pointer, roles = pointer_of(self, "TileMap"), {}
    for i = 1, C.hb_map_get_info(pointer).role_count do roles[i] = ffi.string(C.hb_map_role(pointer, i - 1)) end
    return roles
end

---The pixels that hold everything in it.
---@return integer x0, integer y0, integer x1, integer y1
function TileMap:bounds()
    local info = C.hb_map_get_info(pointer_of(self, "TileMap"))
    return info.bounds.x0, info.bounds.y0, info.bounds.x1, info.bounds.y1
end

---@param roles? string[]
local function bits_of(self, roles)
    local bits = 0
    for i = 1, roles and #roles or 0 do
        local name = (roles or {})[i]
        local role = C.hb_map_find_role(pointer_of(self, "TileMap"), text(name))
        if role < 0 then fail('the map has no role "%s"', name) end
        bits = bit.bor(bits, bit.lshift(1, role))
    end
    return bits % 2 ^ 32
end

---Reads an hb_map_part into a table.
local function place(self, struct, into)
    into.role, into.part = ffi.string(C.hb_map_role(self._pointer, struct.role)), struct.part + 1
    if struct.layer < 0 then
        local entity = self.entities[C.hb_map_entity_of(self._pointer, struct.part) + 1]
        into.label, into.entity, into.layer, into.cell_x, into.cell_y = entity, entity, nil, nil, nil
    else
        into.label, into.entity = self.tiles[bit.band(struct.cell, CELL_TILE)] or NO_LABEL, nil
        into.layer, into.cell_x, into.cell_y = struct.layer + 1, struct.x, struct.y
    end
    return into
end

---@return hitbox.MapPart
local function read_part(self, struct, impact)
    local part = place(self, struct, {})
    if impact then
        part.time, part.x, part.y = impact.time, impact.point.x, impact.point.y
        part.normal_x, part.normal_y = impact.normal.x, impact.normal.y
    end
    return part
end

local walked, surfaces = {}, { floor = { _part = {} }, wall = { _part = {} }, ceiling = { _part = {} } }

local function read_surface(met, struct, surface, map, world)
    if not met then return false end
    local actor = world and shared.actor_at(world, struct)
    if actor and not actor.is_map then
        surface.actor, surface.part = actor, nil
    else
        surface.actor, surface.part = nil, place(map, struct.part, surface._part)
    end
    return surface
end

---@return number x, number y, hitbox.Walked walked
function shared.read_walked(struct, map, world)
    local moved = struct.moved
    walked.floor = read_surface(moved.on_floor, struct.floor, surfaces.floor, map, world)
    walked.wall = read_surface(moved.on_wall, struct.wall, surfaces.wall, map, world)
    walked.ceiling = read_surface(moved.on_ceiling, struct.ceiling, surfaces.ceiling, map, world)
    walked.pushed_out, walked.stuck = moved.pushed_out, moved.stuck
    walked.floor_normal_x, walked.floor_normal_y = moved.floor_normal.x, moved.floor_normal.y
    walked.wall_normal_x, walked.wall_normal_y = moved.wall_normal.x, moved.wall_normal.y
    return moved.at.x, moved.at.y, walked
end

---A cell's tile and flips. Zero is empty.
---@param x integer From 0, at the map's left.
---@param y integer
---@param layer? integer
---@return integer
function TileMap:get(x, y, layer)
    return C.hb_map_get(pointer_of(self, "TileMap"), integer(layer or 1) - 1, integer(x), integer(y))
end

---@param x integer
---@param y integer
---@param cell integer
---@param layer? integer
function TileMap:set(x, y, cell, layer)
    check(C.hb_map_set(pointer_of(self, "TileMap"), integer(layer or 1) - 1, integer(x), integer(y), number(cell), ERROR))
end

---A part's shape and place. Nothing if it is no longer there.
---@param part hitbox.MapPart
---@return hitbox.Shape? shape, number? x, number? y
function TileMap:shape_of(part)
    local struct, shape, at = new("hb_map_part"), new("hb_shape"), new("hb_vec2")
    struct.layer, struct.part = integer(part.layer or 0) - 1, integer(part.part) - 1
    struct.x, struct.y = integer(part.cell_x or 0), integer(part.cell_y or 0)
    if C.hb_map_shape(pointer_of(self, "TileMap"), struct, shape, at) then return shared.read_shape(shape), at.x, at.y end
    return nil, nil, nil
end

---Switches one of `entities` off, as for a coin that is taken, or on again.
---@param entity any
---@param enabled boolean
function TileMap:enable(entity, enabled)
    check(C.hb_map_enable_entity(pointer_of(self, "TileMap"), integer(entity._number), enabled, ERROR))
end

---@param entity any
---@return boolean
function TileMap:is_enabled(entity)
    return C.hb_map_entity_is_enabled(pointer_of(self, "TileMap"), integer(entity._number))
end

---The parts that a shape overlaps.
---@param shape hitbox.Shape
---@param x number
---@param y number
---@param roles? string[]
---@return hitbox.MapPart[]
function TileMap:overlap(shape, x, y, roles)
    local total
    repeat
        total = tonumber(C.hb_map_overlap_xy(pointer_of(self, "TileMap"), shared.struct_of(shape), number(x), number(y),
            bits_of(self, roles), PARTS.items, PARTS.capacity))
    until not PARTS.grow(total)
    local parts = {}
    for i = 1, total do parts[i] = read_part(self, PARTS.items[i - 1]) end
    return parts
end

---The first part that a moving shape hits.
---@param shape hitbox.Shape
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param roles? string[]
---@return hitbox.MapPart?
function TileMap:sweep(shape, x0, y0, x1, y1, roles)
    local hit = C.hb_map_sweep_xy(pointer_of(self, "TileMap"), shared.struct_of(shape),
        number(x0), number(y0), number(x1), number(y1), bits_of(self, roles), HIT)
    return hit and read_part(self, HIT.part, HIT.impact) or nil
end

---The same for a ray.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param roles? string[]
---@return hitbox.MapPart?
function TileMap:ray(x0, y0, x1, y1, roles) return self:sweep(shared.ray, x0, y0, x1, y1, roles) end

---All that a moving shape hits, in order of time.
---@param shape hitbox.Shape
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param roles? string[]
---@return hitbox.MapPart[]
function TileMap:sweep_all(shape, x0, y0, x1, y1, roles)
    local total
    repeat
        total = tonumber(C.hb_map_sweep_all_xy(pointer_of(self, "TileMap"), shared.struct_of(shape),
            number(x0), number(y0), number(x1), number(y1), bits_of(self, roles), HITS.items, HITS.capacity))
    until not HITS.grow(total)
    local parts = {}
    for i = 1, total do parts[i] = read_part(self, HITS.items[i - 1].part, HITS.items[i - 1].impact) end
    return parts
end

---Where a shape ends if it moves by (dx, dy) and slides. The game keeps the position.
---@param shape hitbox.Shape
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? hitbox.MoveOptions
---@return number x, number y, hitbox.Walked walked
function TileMap:walk(shape, x, y, dx, dy, options)
    check(C.hb_map_walk(pointer_of(self, "TileMap"), shared.struct_of(shape), number(x), number(y), number(dx), number(dy),
        fill(OPTIONS, options), WALKED, ERROR))
    return shared.read_walked(WALKED, self)
end

---Each bullet's first hit on the map. Its targets index `roles()`.
---@param swarm hitbox.Swarm
---@param bullets hitbox.Bullets
---@param roles? string[]
---@return hitbox.Hits
function TileMap:test_bullets(swarm, bullets, roles)
    local hits = shared.first_hits(expect(swarm, "Swarm").hits)
    repeat
        check(C.hb_map_test_bullets(pointer_of(self, "TileMap"), pointer_of(swarm, "Swarm"), shared.view_of(bullets),
            bits_of(self, roles), hits, nil, ERROR))
    until not shared.take_hits(swarm.hits)
    return swarm.hits
end

---Takes a shape's pixels out.
---@param shape hitbox.Shape
---@param x number
---@param y number
---@param options? { roles?: string[], entities?: boolean } Only these roles; entities too.
function TileMap:carve(shape, x, y, options)
    local how = new("hb_carve_options")
    for key, value in pairs(options or {}) do
        how[key == "entities" and "objects" or key] = key == "roles" and bits_of(self, value --[[@as any]]) or value
    end
    check(C.hb_map_carve(pointer_of(self, "TileMap"), shared.struct_of(shape), number(x), number(y), how, ERROR))
end

---Adds a shape's pixels.
---@param shape hitbox.Shape
---@param x number
---@param y number
---@param role? string The default is "solid".
function TileMap:fill(shape, x, y, role)
    check(C.hb_map_fill(pointer_of(self, "TileMap"), shared.struct_of(shape), number(x), number(y), text(role or "solid"), ERROR))
end

---Which way the ground faces near a point, as it looks. Nothing in the open, or deep inside.
---@param x number
---@param y number
---@param radius? integer The default is 6.
---@param roles? string[]
---@return number? x, number? y
function TileMap:normal(x, y, radius, roles)
    if C.hb_map_normal(pointer_of(self, "TileMap"), number(x), number(y), integer(radius or 6), bits_of(self, roles), NORMAL) then
        return NORMAL.x, NORMAL.y
    end
    return nil, nil
end
